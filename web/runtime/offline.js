// The page's side of working offline: the service worker's state, and the one-file app.

import { assets, singleFile } from "./assets.js";
import { downloaded, STALL_MILLISECONDS } from "./download.js";

/** @typedef {"saving" | "ready" | "offer" | "update" | "failed" | "unavailable" | "single-file"} Status */

const SERVICE_WORKER = "service-worker.js";

/** Where to download the whole app as one file; null inside that file. */
export const singleFileUrl = singleFile ? null : "pylid-offline.html";

/** The licences of pylid and of all that it ships with. */
export const noticesUrl = assets.notices?.url ?? "NOTICES.txt";

/** Whether every file is on this device already, so that loading it uses no data. */
export const isOnDevice = () =>
  singleFile ||
  navigator.serviceWorker?.controller?.scriptURL === new URL(SERVICE_WORKER, location.href).href;

export const savesData = () =>
  /** @type {{connection?: {saveData?: boolean}}} */ (navigator).connection?.saveData;

/**
 * Save the app for offline use, and report each change. After "failed", call it again to retry.
 * An "offer" is of an update that waits for `acceptOffer`, since the browser is set to save data.
 * @param {(status: Status, bytes?: number) => void} onStatus
 */
export async function watchOffline(onStatus) {
  if (singleFile) return onStatus("single-file");
  const registration = await register(onStatus);
  if (!registration) return;

  // Another tab can apply an update; this one then runs old code until it reloads.
  let version = registration.active;
  let offered = 0;
  const report = () => {
    const { installing, waiting, active } = registration;
    version ??= active;
    if (active && (waiting || active !== version)) onStatus("update");
    else if (offered && !installing) onStatus("offer", offered);
    else if (offered) onStatus("saving");
    else if (active?.state === "activated") onStatus("ready");
    else onStatus(installing || waiting || active ? "saving" : "failed");
  };
  const follow = () => {
    for (const worker of [registration.installing, registration.waiting, registration.active]) {
      // A worker that failed leaves its registration just after the event.
      if (worker) worker.onstatechange = () => setTimeout(report);
    }
    report();
  };
  registration.onupdatefound = follow;
  navigator.serviceWorker.onmessage = ({ data }) => {
    if (data?.scope === registration.scope) offered = data.bytes;
    report();
  };
  follow();
  // The browser's own check may have come before this page was listening.
  if (savesData() && version) registration.update().catch(() => {});
}

/** Download the update that was offered. */
export async function acceptOffer() {
  await caches.open("pylid consent");
  await (await navigator.serviceWorker.getRegistration())?.update();
}

/** Switch to the version that is waiting, and reload. */
export async function applyUpdate() {
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return location.reload();
  waiting.addEventListener("statechange", () => {
    if (waiting.state !== "activating") location.reload();
  });
  waiting.postMessage("activate");
}

/** @param {(status: Status) => void} onStatus told why, if there is no registration */
async function register(onStatus) {
  try {
    // Plain http has no service workers, and some privacy settings block them.
    const workers = navigator.serviceWorker;
    if (!workers) return void onStatus("unavailable");
    if (!workers.controller) await handOverDownloads().catch(() => {});
    const stalled = setTimeout(onStatus, STALL_MILLISECONDS, "failed");
    const registration = await workers
      .register(SERVICE_WORKER)
      .finally(() => clearTimeout(stalled));
    if (!registration) onStatus("unavailable");
    return registration;
  } catch (error) {
    onStatus(/** @type {Error} */ (error).name === "SecurityError" ? "unavailable" : "failed");
  }
}

/**
 * Leave the large files where the service worker looks first. A small HTTP cache, as in a private
 * window, does not keep them, and they would be downloaded twice.
 */
async function handOverDownloads() {
  const cache = await caches.open("pylid handover");
  for (const [url, blob] of downloaded()) await cache.put(url, new Response(await blob));
}
