// Keeps one whole release for offline use. A release is saved completely, with every file
// checked against its hash, before it may serve anything, so old and new files never mix.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @typedef {{version: string, files: Record<string, string>, sizes: Record<string, number>}} Release */
const release = /** @type {Release} */ (/** @type {unknown} */ (/* build: release */ null));

const { scope } = worker.registration;
// Several copies of pylid, and other apps, may share an origin and so its caches.
const PREFIX = `pylid ${scope} `;
const CACHE = PREFIX + release.version;
const HANDOVER = "pylid handover"; // Filled by runtime/offline.js.
const CONSENT = "pylid consent"; // Opened there too, when the user agrees to a download.
const STALL_MILLISECONDS = 30_000;

let stall = new AbortController();
let stallTimer = 0;

/** @param {string} path */
const isNamedByContent = (path) => path.startsWith("assets/");

worker.addEventListener("install", (event) => {
  event.waitUntil(
    askIfSavingData()
      .then(saveRelease)
      .finally(() => caches.delete(HANDOVER)),
  );
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(deleteOldReleases().then(() => worker.clients.claim()));
});

worker.addEventListener("message", (event) => {
  if (event.data === "activate") worker.skipWaiting();
});

worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length) || "index.html";
  if (Object.hasOwn(release.files, path) || isNamedByContent(path)) {
    event.respondWith(respond(event, path));
  }
});

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function respond(event, path) {
  // A tab that is still on the last release may ask for that release's assets.
  const saved = await caches.match(
    scope + path,
    isNamedByContent(path) ? {} : { cacheName: CACHE },
  );
  if (saved) return saved;
  // Something else on this origin has emptied the caches.
  if (path === "index.html") event.waitUntil(saveRelease());
  return fetch(event.request);
}

/** An update that needs large files fails until the user agrees, so the old release stays whole. */
async function askIfSavingData() {
  const { connection } = /** @type {{connection?: {saveData?: boolean}}} */ (navigator);
  if (!connection?.saveData || !worker.registration.active || (await caches.delete(CONSENT)))
    return;
  let bytes = 0;
  for (const [path, size] of Object.entries(release.sizes)) {
    if (!(await caches.match(scope + path))) bytes += size;
  }
  if (!bytes) return;
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  for (const page of pages) page.postMessage({ scope, bytes });
  throw new Error("The user has not agreed to the download");
}

async function saveRelease() {
  stall = new AbortController();
  expectBytes();
  const files = await Promise.all(
    Object.entries(release.files).map(async ([path, integrity]) => ({
      url: scope + path,
      response: await obtain(path, integrity),
    })),
  );
  try {
    const cache = await caches.open(CACHE);
    await Promise.all(files.map(({ url, response }) => cache.put(url, response)));
  } catch (error) {
    await caches.delete(CACHE); // Storage is full: give back what was taken.
    throw error;
  }
}

/**
 * A file with the right hash, without downloading again what the browser already holds.
 * @param {string} path
 * @param {string} integrity
 */
async function obtain(path, integrity) {
  const url = scope + path;
  const saved = isNamedByContent(path) && (await caches.match(url));
  if (saved && (await integrityOf(saved.clone())) === integrity) return saved;
  return fetchChecked(url, integrity, "force-cache").catch(() =>
    fetchChecked(url, integrity, "reload"),
  );
}

/**
 * The `integrity` option of `fetch` would hide the bytes as they arrive, and so a stall.
 * @param {string} url
 * @param {string} integrity
 * @param {RequestCache} cache
 */
async function fetchChecked(url, integrity, cache) {
  const response = await fetch(url, { cache, signal: stall.signal });
  const watched = new TransformStream({
    transform(chunk, stream) {
      expectBytes();
      stream.enqueue(chunk);
    },
  });
  const content = await new Response(response.body?.pipeThrough(watched)).blob();
  // A copy, because a page cannot open from a response that was redirected, as index.html often is.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  const copy = new Response(content, { headers });
  if ((await integrityOf(copy.clone())) !== integrity) throw new Error(`${url} has another hash`);
  return copy;
}

function expectBytes() {
  clearTimeout(stallTimer);
  stallTimer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
}

/** @param {Response} response */
async function integrityOf(response) {
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

async function deleteOldReleases() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  // They are listed oldest first. The one before this stays, for tabs that are still open.
  const old = names.slice(0, Math.max(0, names.indexOf(CACHE) - 1));
  await Promise.all(old.map((name) => caches.delete(name)));
}
