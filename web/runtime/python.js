// Python's life as the page sees it: download, start, call, and start again after a crash.

import { assets } from "./assets.js";
import { Channel } from "./channel.js";
import { discard, download, watchProgress } from "./download.js";
import {
  closedError,
  crashError,
  downloadError,
  startupError,
  unsupportedError,
} from "./errors.js";

const STARTUP_FILES = [
  assets.lock,
  assets.wasm,
  assets.stdlib,
  assets.libraries,
  assets.bytecode,
  assets.wheel,
];

export class Python {
  #options;
  /** @type {Channel | undefined} */
  #channel;
  /** @type {Promise<Channel> | undefined} */
  #started;
  /** @type {Blob | undefined} */
  #readers;
  #closed = false;

  /** @param {import("../pylid.js").IdentifierOptions} options */
  constructor(options) {
    this.#options = options;
  }

  /** Resolves when Python can answer, starting it if it is not running. */
  start() {
    if (this.#closed) return Promise.reject(closedError());
    this.#started ??= this.#boot().catch((error) => {
      this.#started = undefined;
      throw error;
    });
    return this.#started;
  }

  /** @param {object} request */
  async call(request) {
    return (await this.start()).send("call", request);
  }

  async loadFileReaders() {
    const readers = await download(assets.readers);
    const channel = await this.start();
    if (this.#readers) return;
    this.#readers = readers;
    await channel.send("addReaders", readers);
  }

  close() {
    this.#closed = true;
    this.#channel?.stop(closedError());
  }

  async #boot() {
    if (typeof WebAssembly !== "object") throw unsupportedError();
    /** @type {(cause: unknown) => Error} */
    let explain = (cause) => downloadError("a script did not load", cause);
    const channel = new Channel((cause) => explain(cause));
    this.#channel = channel;
    const stopReporting = watchProgress(STARTUP_FILES, this.#options.onProgress ?? (() => {}));
    try {
      // Each step begins as soon as its own files are here, while the rest still download.
      const [lock, wasm, stdlib, libraries, bytecode, wheel] = STARTUP_FILES.map(download);
      const steps = async () => {
        await channel.send("importPyodide", [assets.loader.url, assets.emscripten.url]);
        explain = (cause) => {
          STARTUP_FILES.forEach(discard); // One of them may be damaged.
          return startupError(cause);
        };
        await channel.send("startPython", await Promise.all([lock, wasm, stdlib]));
        await channel.send("addLibraries", await libraries);
        await channel.send("installPylid", [assets.wheel.name, await wheel, await bytecode]);
        if (this.#readers) await channel.send("addReaders", this.#readers);
      };
      await Promise.all([steps(), lock, wasm, stdlib, libraries, bytecode, wheel]);
    } catch (error) {
      channel.stop(/** @type {Error} */ (error));
      throw error;
    } finally {
      stopReporting();
    }
    explain = (cause) => this.#crashed(cause);
    return channel;
  }

  /** @param {unknown} cause */
  #crashed(cause) {
    const error = crashError(cause);
    this.#started = undefined;
    queueMicrotask(() => this.#options.onCrash?.(error));
    return error;
  }
}
