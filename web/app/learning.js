// After the first answer: fetch the rest of the model, and say quietly how that is going.

import { assets } from "../runtime/assets.js";
import { isOnDevice, savesData } from "../runtime/offline.js";
import { part } from "./dom.js";
import { engineEvents, loadRest, newestOnly } from "./engine.js";
import { sentence } from "./wording.js";

const notice = part("learning");
const action = part("learning-action");
const resume = part("learning-resume");

let mayUseData = !savesData() || isOnDevice();

/** Resolves when the whole model is in use, however many tries that takes. */
export function startLearning() {
  part("learning-dismiss").addEventListener("click", () => {
    closeNotice();
    resume.hidden = false;
  });
  resume.addEventListener("click", () => {
    repeatOffer();
    action.focus();
  });
  engineEvents.addEventListener("wanted", repeatOffer);
  return new Promise((resolve) => {
    const learn = newestOnly(async () => {
      try {
        report("learning");
        await loadRest({ onProgress, beforeLastStage });
        engineEvents.removeEventListener("prepared", learn);
        resolve(undefined);
      } catch (error) {
        // Any other error means that Python has stopped, and the next one carries on.
        if (/** @type {Error} */ (error).name !== "StartupError") return;
        offer(
          `${sentence(error)} Until then, answers come from a smaller model.`,
          "Try again",
          learn,
        );
      } finally {
        part("loaded").hidden = true;
      }
    });
    engineEvents.addEventListener("prepared", learn);
    learn();
  });
}

/** @param {number} bytes */
async function beforeLastStage(bytes) {
  if (mayUseData) return;
  const question =
    "Your browser is set to save data. The rarer languages take another " +
    `${Math.ceil((bytes + assets.readers.size) / 1e6)}\u00a0MB. Files, teaching and offline use need them too.`;
  await new Promise((resolve) => offer(question, "Download", () => resolve(undefined)));
  mayUseData = true;
  report("learning");
}

/** @param {import("../pylid.js").Progress} progress */
function onProgress({ loaded, total }) {
  part("loaded").hidden = !(loaded < total);
  part("loaded").textContent = `${Math.floor((100 * loaded) / total)}%`;
}

/** @param {"learning" | "paused"} state */
function report(state) {
  if (state === "learning") {
    action.onclick = null;
    notice.hidden = resume.hidden = true;
  }
  engineEvents.dispatchEvent(new Event(state));
}

/**
 * Pause until the user acts. A dismissed offer comes back when something needs the whole model.
 * @param {string} message
 * @param {string} label
 * @param {() => void} onAction
 */
function offer(message, label, onAction) {
  part("learning-text").textContent = message;
  action.textContent = label;
  action.onclick = () => {
    closeNotice();
    onAction();
  };
  notice.hidden = false;
  resume.hidden = part("loaded").hidden = true;
  report("paused");
}

function repeatOffer() {
  if (!action.onclick) return;
  notice.hidden = false;
  resume.hidden = true;
  notice.scrollIntoView({ block: "nearest" });
}

function closeNotice() {
  notice.hidden = true;
  part("main").focus({ preventScroll: true });
}
