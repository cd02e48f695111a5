// Speaks when the page's modules cannot run. The build puts it inline, ahead of them.
{
  const STALL_SECONDS = 30;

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

  /** @param {string} lastElement the id of the element that ends the one-file app */
  const checkCopy = (lastElement) => {
    if (document.getElementById(lastElement)) return;
    const advice = "This copy of pylid is incomplete. Copy or download the file afresh, then ";
    const again = link(location.href.split("#")[0], "try again");
    document.body.replaceChildren(notice(advice, again, "."));
  };

  const pointToOneFileApp = () => {
    const app = link(`pylid-offline.html${location.hash}`, "pylid-offline.html");
    const advice = "This page needs a web server. To use pylid from a disk, open ";
    document.body.replaceChildren(notice(advice, app, ", which is in the same folder."));
  };

  const watchDownloads = () => {
    const advice = "Part of pylid could not be downloaded. Check the connection, then ";
    // A new tab, so that anything typed here stays.
    const again = Object.assign(link(location.href, "try again"), { target: "_blank" });
    const failure = notice(advice, again, ".");
    const report = () => {
      document.body ??= document.createElement("body");
      document.body.prepend(failure);
    };
    addEventListener(
      "error",
      ({ target }) => target instanceof HTMLScriptElement && report(),
      true,
    );

    let silence = 0;
    new PerformanceObserver(() => {
      silence = 0;
    }).observe({ type: "resource" });
    const clock = setInterval(() => {
      if (++silence < STALL_SECONDS) return;
      clearInterval(clock);
      stop(); // Nothing is drawn while a stylesheet is awaited.
      report();
    }, 1000);
    // This comes once the styles have arrived and the modules have run.
    addEventListener("DOMContentLoaded", () => clearInterval(clock));
  };

  const lastElement = document.currentScript?.dataset.lastElement;
  if (lastElement) addEventListener("DOMContentLoaded", () => checkCopy(lastElement));
  else if (location.protocol === "file:") addEventListener("DOMContentLoaded", pointToOneFileApp);
  else watchDownloads();
}
