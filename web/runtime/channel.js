// One worker, one message at a time, and one reply to each even if the worker dies.

import { assets, singleFile } from "./assets.js";
import { namedError } from "./errors.js";

// An idle worker acknowledges a message at once. One that was killed raises no event.
const SECONDS_TO_ACKNOWLEDGE = 10;

/** @typedef {{resolve(result: unknown): void, reject(error: unknown): void}} Waiter */

export class Channel {
  #worker;
  #onFailure;
  /** @type {Promise<unknown>} */
  #queue;
  /** @type {Waiter | undefined} */
  #waiter;
  /** @type {Error | undefined} */
  #stoppedBy;
  #watchdog = 0;

  /** @param {(cause: unknown) => Error} onFailure gives the error for the calls under way */
  constructor(onFailure) {
    this.#onFailure = onFailure;
    this.#worker = startWorker();
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => this.#fail(event);
    // The worker speaks first, once its script has arrived.
    this.#queue = this.#nextReply().catch(() => {});
  }

  get stopped() {
    return this.#stoppedBy !== undefined;
  }

  /**
   * @param {string} task a task of worker.js
   * @param {object} input Each of its values that is a Blob arrives as a Uint8Array.
   */
  send(task, input) {
    const reply = this.#queue.then(async () => {
      const [read, buffers] = await withBlobsRead(input);
      if (this.#stoppedBy) throw this.#stoppedBy;
      this.#worker.postMessage({ task, input: read }, buffers);
      this.#expectAcknowledgement();
      return this.#nextReply();
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** @param {Error} error what every unanswered message rejects with */
  stop(error) {
    this.#stoppedBy ??= error;
    clearInterval(this.#watchdog);
    this.#worker.terminate();
    this.#waiter?.reject(error);
  }

  /** @returns {Promise<unknown>} */
  #nextReply() {
    return new Promise((resolve, reject) => {
      this.#waiter = { resolve, reject };
    });
  }

  #expectAcknowledgement() {
    // Counting ticks, not time, is not fooled by a laptop that slept.
    let ticks = 0;
    this.#watchdog = setInterval(() => {
      if (++ticks >= SECONDS_TO_ACKNOWLEDGE) this.#fail("The worker does not answer.");
    }, 1000);
  }

  /** @param {{acknowledged?: true, result?: unknown, error?: Error, fatal?: Error}} reply */
  #receive({ acknowledged, result, error, fatal }) {
    clearInterval(this.#watchdog);
    if (acknowledged) return;
    if (fatal) this.#fail(fatal);
    else if (error)
      this.#waiter?.reject(Object.assign(namedError(error.name, error.message), error));
    else this.#waiter?.resolve(result);
  }

  /** @param {unknown} cause */
  #fail(cause) {
    if (!this.#stoppedBy) this.stop(this.#onFailure(cause));
  }
}

/**
 * WebKit lets the one-file app's worker read no Blob, so they are read here.
 * @param {object} input
 * @returns {Promise<[object, ArrayBuffer[]]>} with the buffers that need no copying
 */
async function withBlobsRead(input) {
  /** @type {Record<string, unknown>} */
  const read = { ...input };
  const buffers = [];
  for (const [key, value] of Object.entries(read)) {
    if (!(value instanceof Blob)) continue;
    const buffer = await value.arrayBuffer();
    buffers.push(buffer);
    read[key] = new Uint8Array(buffer);
  }
  return [read, buffers];
}

/** @type {string | undefined} */
let workerUrl;

function startWorker() {
  // A page's <meta> policy binds a worker from a blob: or data: URL, but not one from its own
  // URL. A blob also lets another site embed pylid; on file:// only data: works.
  const source = `import ${JSON.stringify(assets.worker.url)};`;
  workerUrl ??= singleFile
    ? assets.worker.url
    : URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return new Worker(workerUrl, { type: "module", name: "pylid" });
}
