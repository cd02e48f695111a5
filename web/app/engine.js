// The page's line to Python: starting it, and carrying on after it fails.

import { createIdentifier } from "../pylid.js";
import { byId, part } from "./dom.js";
import { sentence } from "./wording.js";

/** @typedef {import("../pylid.js").Identifier} Python */
/** @typedef {Python["call"]} Call */

const loading = byId("loading", HTMLProgressElement);
const trouble = part("trouble");
const NEEDS_WHOLE_MODEL = /^(files|teach)\./;

/**
 * Fires
 * - "loading" and "stalled" as a start begins and fails, and "prepared" when a fresh Python is ready;
 * - "crash" when Python has lost what it held, and "restart" when the user asks to go on after that;
 * - "learning" and "paused" as the rest of the model is fetched or held up, "wanted" when something
 *   waits for it, and "learnt" when one more stage of it is in use.
 */
export const engineEvents = new EventTarget();

/** @type {(python: Python) => void} */
let onStarted;
let started = nextStart();
/** @type {(call: Call) => Promise<void>} */
let prepare;
/** @type {Promise<void> | null} */
let prepared = null;
let learning = true;
/** @type {(value?: unknown) => void} */
let onRestLoaded;
const restLoaded = new Promise((resolve) => {
  onRestLoaded = resolve;
});

/** @returns {Promise<Python>} Stays pending through failed starts, so that early calls wait. */
function nextStart() {
  return new Promise((resolve) => {
    onStarted = resolve;
  });
}

/**
 * @param {typeof prepare} prepareFreshPython Runs before the first call, and again after a crash.
 */
export async function startEngine(prepareFreshPython) {
  prepare = prepareFreshPython;
  loading.hidden = part("loaded").hidden = false;
  engineEvents.dispatchEvent(new Event("loading"));
  try {
    onStarted(await createIdentifier({ early: learning, onProgress, onCrash }));
  } catch (error) {
    showTrouble(`${sentence(error)} Your text is kept.`, "Try again", () => startEngine(prepare));
    engineEvents.dispatchEvent(new Event("stalled"));
  }
  loading.hidden = part("loaded").hidden = true;
}

/** @type {Call} */
export async function call(op, params = {}) {
  if (NEEDS_WHOLE_MODEL.test(op)) await wholeModel();
  const python = await started;
  prepared ??= prepare(python.call).then(
    () => {
      trouble.hidden = true;
      engineEvents.dispatchEvent(new Event("prepared"));
    },
    (error) => {
      prepared = null;
      throw error;
    },
  );
  await prepared;
  return python.call(op, params);
}

/** Stop Python in the middle of a call, which only starting afresh can do. */
export async function interrupt() {
  const python = await started;
  started = nextStart();
  prepared = null;
  python.close();
  await startEngine(prepare);
}

/**
 * Fetch all that the first answer did without. The file readers too come to everyone, so that no
 * request tells the host that a file was opened.
 * @param {import("../pylid.js").RestOptions} options
 */
export async function loadRest(options) {
  const python = await started;
  const onStage = () => {
    learning = !python.complete;
    engineEvents.dispatchEvent(new Event("learnt"));
  };
  await python.loadRest({ ...options, onStage });
  learning = false;
  await python.loadFileReaders();
  onRestLoaded();
}

/** Resolves when the whole model and the file readers are in use. */
export async function wholeModel() {
  engineEvents.dispatchEvent(new Event("wanted"));
  await restLoaded;
  await (await started).loadFileReaders(); // An interrupted Python has lost them.
}

/** Whether part of the model is yet to come. */
export const isLearning = () => learning;

/** @param {unknown} error */
export const isCrash = (error) => error instanceof Error && error.name === "CrashError";

/**
 * Wrap a task so that one run is under way at a time, and only the newest request waits.
 * Typing faster than Python answers then never builds a queue.
 * @param {(isStale: () => boolean) => Promise<void>} task
 */
export function newestOnly(task) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task(() => wanted);
      }
    } finally {
      running = false;
    }
  };
}

/** @param {import("../pylid.js").Progress} progress */
function onProgress({ stage, loaded, total }) {
  // The bar stays full, as an animated one would take the processor from Python's start.
  loading.value = loaded / total;
  part("loaded").textContent = stage === "start" ? "" : `${Math.floor(100 * loading.value)}%`;
}

function onCrash() {
  prepared = null;
  showTrouble(
    "pylid stopped unexpectedly, perhaps for lack of memory. Your text is kept.",
    "Restart",
    () => engineEvents.dispatchEvent(new Event("restart")),
  );
  engineEvents.dispatchEvent(new Event("crash"));
}

/**
 * @param {string} message
 * @param {string} action
 * @param {() => void} onAction
 */
function showTrouble(message, action, onAction) {
  const retry = part("trouble-retry");
  trouble.hidden = false;
  part("trouble-text").textContent = message;
  retry.textContent = action;
  retry.onclick = () => {
    trouble.hidden = true;
    part("main").focus();
    onAction();
  };
}
