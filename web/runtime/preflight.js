// Speaks when the page's modules cannot run. The build puts it inline, ahead of them.
{
  /** @param {(string | Node)[]} content */
  const notice = (...content) => {
    const paragraph = document.createElement("p");
    paragraph.setAttribute("role", "alert");
    paragraph.style.cssText =
      "max-width: 36rem; margin: 2rem auto; padding: 1rem; font-size: 1.2rem";
    paragraph.append(...content);
    return paragraph;
  };

  /**
   * @param {string} href
   * @param {string} text
   */
  const link = (href, text) => Object.assign(document.createElement("a"), { href, text });

  if (location.protocol === "file:") {
    addEventListener("DOMContentLoaded", () => {
      const app = link(`pylid-offline.html${location.hash}`, "pylid-offline.html");
      const advice = "This page needs a web server. To use pylid from a disk, open ";
      document.body.replaceChildren(notice(advice, app, ", which is in the same folder."));
    });
  } else {
    /** @param {Event} event */
    const onError = (event) => {
      if (!(event.target instanceof HTMLScriptElement)) return;
      const advice = "Part of pylid could not be downloaded. Check the connection, then ";
      // A new tab, so that anything typed here stays.
      const again = Object.assign(link(location.href, "try again"), { target: "_blank" });
      document.body.prepend(notice(advice, again, "."));
    };
    addEventListener("error", onError, { capture: true });
  }
}
