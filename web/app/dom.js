// Elements are built from nodes and strings, never from markup, so users' text stays text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | false | null | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes] Names that start with "--" set CSS variables.
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's content, leaving out the children that are absent.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * Like `fill`, but keeps the nodes that are already right, so that a keystroke repaints one word
 * and not the whole text. For content without listeners.
 * @param {Node} parent
 * @param {Node[]} children
 */
export function patch(parent, children) {
  const old = [...parent.childNodes];
  children.forEach((child, at) => {
    if (!old[at]) parent.appendChild(child);
    else if (old[at].isEqualNode(child)) return;
    else if (haveSameShell(old[at], child)) patch(old[at], [...child.childNodes]);
    else old[at].replaceWith(child);
  });
  for (const extra of old.slice(children.length)) extra.remove();
}

/** @type {(a: Node, b: Node) => boolean} */
const haveSameShell = (a, b) => a.cloneNode().isEqualNode(b.cloneNode());

/**
 * @param {Attributes} attributes
 * @param {() => unknown} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} options
 * @param {string} chosen Falls back to the first option.
 */
export function setOptions(select, options, chosen) {
  fill(select, ...options.map(([value, label]) => html("option", { value }, label)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

/**
 * Tell a screen reader of something that it would otherwise miss.
 * @param {string} message
 */
export function announce(message) {
  part("announcer").textContent = message;
}

/**
 * Show and announce a message, or hide its box when there is none.
 * @param {HTMLElement} box
 * @param {string} message
 */
export function say(box, message) {
  if (message && message !== box.textContent) announce(message);
  box.textContent = message;
  box.hidden = !message;
}

/**
 * Write to a live region only on a change, so that it is not read out at every keystroke.
 * @param {HTMLElement} region
 * @param {Child[]} children
 */
export function updateLive(region, ...children) {
  const next = html("div", {}, ...children);
  if (next.textContent !== region.textContent) region.replaceChildren(...next.childNodes);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  // The browser may still be asking where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
