// Stepping Python through a file, one job at a time.

import { byId, part } from "../dom.js";
import { call, interrupt } from "../engine.js";
import { count } from "../wording.js";

/** @typedef {typeof call} Ask Like `call`, but throws once its job has been dropped. */

const PATIENCE_MILLISECONDS = 3000; // about as long as Python takes to start again

const progress = byId("file-progress", HTMLProgressElement);

let job = new AbortController();
let stepping = false;
/** @type {Promise<void> | null} */
let stopping = null;

export const forgetJob = () => job.abort();

/** Drop the job, and resolve when Python is free. A long chat is one step, which is cut short. */
export function stopJob() {
  job.abort();
  stopping ??= (async () => {
    const closed = call("files.close").catch(() => {});
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, true));
    if (stepping && (await Promise.race([closed, late]))) await interrupt();
  })().finally(() => {
    stopping = null;
  });
  return stopping;
}

/**
 * Run a job in place of any under way. The failure of one that was dropped is of no interest.
 * @param {(ask: Ask, signal: AbortSignal) => Promise<void>} task
 */
export async function runJob(task) {
  job.abort();
  job = new AbortController();
  const { signal } = job;
  progress.removeAttribute("value");
  part("file-count").textContent = "Reading…";
  try {
    await stopping;
    await task(async (op, params) => {
      signal.throwIfAborted();
      const result = await call(op, params);
      signal.throwIfAborted();
      return result;
    }, signal);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/**
 * @param {Ask} ask
 * @returns {Promise<{encoding: string | null, relabelled: number, notes: import("./hints.js").Said[]}>}
 */
export async function stepToEnd(ask) {
  for (;;) {
    stepping = true;
    const step = await ask("files.step").finally(() => {
      stepping = false;
    });
    // Readers run ahead of the labelling, so the end of the file is not yet the end of the job.
    if (step.progress !== null && step.progress < 1) progress.value = step.progress;
    part("file-count").textContent = count(step.summary.rows, "row");
    if (step.finished) return step;
  }
}
