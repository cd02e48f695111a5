// Says how far the app has loaded and whether it will work offline, and offers updates.

import {
  acceptOffer,
  applyUpdate,
  noticesUrl,
  singleFileUrl,
  watchOffline,
} from "../runtime/offline.js";
import { part } from "./dom.js";
import { engineEvents } from "./engine.js";
import { confirmReload } from "./unsaved.js";

/** @type {Record<string, string>} */
const MESSAGES = {
  loading: "Loading",
  stalled: "Not loaded",
  learning: "Still learning",
  paused: "Partly loaded",
  saving: "Saving for offline use",
  ready: "Ready to work offline",
  "single-file": "Ready to work offline",
  offer: "A new version is out",
  update: "A new version is ready",
  unavailable: "Running on this device",
  failed: "Not saved for offline use: no connection, or storage is full",
};

export function startReadiness() {
  for (const state of ["loading", "stalled"]) {
    engineEvents.addEventListener(state, () => {
      if (!("ready" in document.documentElement.dataset)) show(state);
    });
  }
  for (const state of ["learning", "paused"]) {
    engineEvents.addEventListener(state, () => show(state));
  }
  part("notices").setAttribute("href", noticesUrl);
  if (!singleFileUrl) return;
  part("single-file").setAttribute("href", singleFileUrl);
  part("single-file").hidden = false;
}

export function watchReadiness() {
  part("update").addEventListener("click", async () => {
    if (await confirmReload()) applyUpdate();
  });
  part("update-download").addEventListener("click", () => acceptOffer().catch(() => {}));
  part("offline-retry").addEventListener("click", () => watchOffline(show));
  show("unavailable");
  watchOffline(show);
}

/**
 * @param {string} status
 * @param {number} [bytes] What an offered update takes, before any compression by the host.
 */
function show(status, bytes = 0) {
  part("readiness").dataset.state = status;
  part("readiness").textContent = MESSAGES[status];
  part("update").hidden = status !== "update";
  part("update-download").hidden = status !== "offer";
  part("update-download").textContent = `Download ${Math.ceil(bytes / 1e6)}\u00a0MB`;
  part("offline-retry").hidden = status !== "failed";
}
