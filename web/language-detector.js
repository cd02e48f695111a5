// The web platform's LanguageDetector, answered by pylid. language-detector.d.ts documents it.
// https://webmachinelearning.github.io/translation-api/#language-detector-api

import { createIdentifier } from "./pylid.js";
import { bestFits, detectionResults } from "./runtime/detection.js";

/** @typedef {import("./pylid.js").Identifier} Identifier */
/** @typedef {typeof import("./language-detector.js").LanguageDetector} Api */

const INPUT_QUOTA = 20_000_000; // pylid.MAX_TEXT_LENGTH
const PROGRESS_STEPS = 2 ** 16; // As the specification rounds it.
const CREATING = Symbol();

/** @type {"downloadable" | "downloading" | "available"} */
let availability = "downloadable";
/** @type {Promise<Identifier> | undefined} */
let shared;
/** @type {Set<(fraction: number) => void>} One for each detector that is alive or being made. */
const users = new Set();

export class LanguageDetector {
  #identifier;
  #expected;
  #life;

  /**
   * @param {symbol} key
   * @param {Identifier} identifier
   * @param {string[]} expected
   * @param {AbortController} life
   */
  constructor(key, identifier, expected, life) {
    if (key !== CREATING) throw new TypeError("Use LanguageDetector.create().");
    this.#identifier = identifier;
    this.#expected = expected.length ? Object.freeze(expected) : null;
    this.#life = life;
  }

  /** @type {Api["availability"]} */
  static async availability({ expectedInputLanguages = [] } = {}) {
    return supported(expectedInputLanguages) ? availability : "unavailable";
  }

  /** @type {Api["create"]} */
  static async create({ expectedInputLanguages = [], monitor, signal } = {}) {
    signal?.throwIfAborted();
    const expected = supported(expectedInputLanguages);
    const progress = new CreateMonitor();
    monitor?.(/** @type {import("./language-detector.js").CreateMonitor} */ (progress));
    signal?.throwIfAborted();
    if (!expected) {
      const message = "pylid lacks an expected language, or this browser lacks WebAssembly.";
      throw new DOMException(message, "NotSupportedError");
    }

    const life = new AbortController();
    signal?.addEventListener("abort", () => life.abort(signal.reason), { signal: life.signal });
    const report = progressReporter(progress, life.signal);
    try {
      const identifier = await unlessAborted([life.signal], () => share(report, life.signal));
      report(1);
      life.signal.throwIfAborted();
      return new LanguageDetector(CREATING, identifier, expected, life);
    } catch (error) {
      life.abort(error);
      throw error;
    }
  }

  get expectedInputLanguages() {
    return this.#expected;
  }

  get inputQuota() {
    return INPUT_QUOTA;
  }

  /** @type {Api["prototype"]["detect"]} */
  detect(input, { signal } = {}) {
    return unlessAborted([this.#life.signal, signal], async () => {
      const text = `${input}`;
      if (text.length > INPUT_QUOTA) throw quotaError(text.length);
      const found = await this.#identifier.identify(text).catch((error) => {
        throw new DOMException(error.message, "UnknownError");
      });
      return detectionResults(found, this.#expected ?? []);
    });
  }

  /** @type {Api["prototype"]["measureInputUsage"]} */
  measureInputUsage(input, { signal } = {}) {
    return unlessAborted([this.#life.signal, signal], async () => `${input}`.length);
  }

  destroy() {
    this.#life.abort(new DOMException("This detector has been destroyed.", "AbortError"));
  }
}

class CreateMonitor extends EventTarget {
  /** @type {((event: ProgressEvent) => void) | null} */
  ondownloadprogress = null;

  constructor() {
    super();
    this.addEventListener("downloadprogress", (event) =>
      this.ondownloadprogress?.(/** @type {ProgressEvent} */ (event)),
    );
  }
}

/** @param {Iterable<string>} tags */
function supported(tags) {
  const fits = bestFits(tags);
  return typeof WebAssembly === "object" ? fits : null;
}

/**
 * Detectors share one identifier, which closes when the last of them ends.
 * @param {(fraction: number) => void} report
 * @param {AbortSignal} end
 */
function share(report, end) {
  shared ??= startIdentifier();
  users.add(report);
  end.addEventListener("abort", () => {
    users.delete(report);
    const closeIfUnused = (/** @type {Identifier} */ identifier) => {
      if (users.size) return;
      identifier.close();
      shared = undefined;
    };
    shared?.then(closeIfUnused, () => {});
  });
  return Promise.resolve().then(() => {
    report(0);
    return /** @type {Promise<Identifier>} */ (shared);
  });
}

async function startIdentifier() {
  if (availability === "downloadable") availability = "downloading";
  try {
    const identifier = await createIdentifier({
      onProgress({ loaded, total }) {
        for (const report of users) report(loaded / total);
      },
    });
    availability = "available";
    return identifier;
  } catch (error) {
    availability = "downloadable";
    shared = undefined;
    const { message, inDownload } = /** @type {Error & {inDownload?: true}} */ (error);
    throw new DOMException(message, inDownload ? "NetworkError" : "OperationError");
  }
}

/**
 * @param {CreateMonitor} monitor
 * @param {AbortSignal} end
 * @returns {(fraction: number) => void} Fires an event for each rise.
 */
function progressReporter(monitor, end) {
  let reported = -1;
  return (fraction) => {
    const loaded = Math.floor(fraction * PROGRESS_STEPS) / PROGRESS_STEPS;
    if (loaded <= reported || end.aborted) return;
    reported = loaded;
    const event = new ProgressEvent("downloadprogress", { total: 1, lengthComputable: true });
    // Older browsers would round `loaded` down to a whole number.
    monitor.dispatchEvent(Object.defineProperty(event, "loaded", { value: loaded }));
  };
}

/**
 * @template T
 * @param {(AbortSignal | undefined)[]} signals
 * @param {() => Promise<T>} task
 * @returns {Promise<T>}
 */
function unlessAborted(signals, task) {
  const settled = new AbortController();
  return new Promise((resolve, reject) => {
    for (const signal of signals) {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: settled.signal });
    }
    task().then(resolve, reject);
  }).finally(() => settled.abort());
}

/** @param {number} requested */
function quotaError(requested) {
  const message = `The text has ${requested} characters, and the limit is ${INPUT_QUOTA}.`;
  const amounts = { requested, quota: INPUT_QUOTA };
  const Native = Reflect.get(globalThis, "QuotaExceededError");
  if (Native) return new Native(message, amounts);
  return Object.assign(new DOMException(message, "QuotaExceededError"), amounts);
}
