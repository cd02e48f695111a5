// Python's life as the page sees it: download, start, call, and start again after a crash.

import { assets, laterStages } from "./assets.js";
import { Channel } from "./channel.js";
import { discard, download, loadScripts, watchProgress } from "./download.js";
import {
  closedError,
  crashError,
  downloadError,
  startupError,
  unsupportedError,
} from "./errors.js";

/** @typedef {import("./assets.js").Asset} Asset */

const SCRIPTS = [assets.worker, assets.loader, assets.emscripten];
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
  /** @type {Set<Asset>} What Python gets on top of the wheel, and gets again after a crash. */
  #additions;
  #stagesInUse;
  /** @type {Promise<unknown>} */
  #loadingRest = Promise.resolve();
  #closed = false;

  /** @param {import("../pylid.js").IdentifierOptions} options */
  constructor(options) {
    this.#options = options;
    this.#additions = new Set(options.early ? [] : laterStages);
    this.#stagesInUse = this.#additions.size;
  }

  get complete() {
    return this.#stagesInUse === laterStages.length;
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

  /** @type {import("../pylid.js").Identifier["loadRest"]} */
  loadRest({ onProgress, onStage, beforeLastStage } = {}) {
    const load = async () => {
      for (const stage of laterStages.slice(this.#stagesInUse)) {
        if (stage === laterStages.at(-1)) await beforeLastStage?.(stage.size);
        if (await this.#add(stage)) await this.#switchTo(stage);
        this.#stagesInUse++;
        onStage?.();
      }
    };
    const stopReporting = watchProgress(laterStages, onProgress);
    const loaded = this.#loadingRest.then(load).finally(stopReporting);
    this.#loadingRest = loaded.catch(() => {});
    return loaded;
  }

  async loadFileReaders() {
    await this.#add(assets.readers);
  }

  close() {
    this.#closed = true;
    this.#channel?.stop(closedError());
  }

  /**
   * @param {Asset} asset
   * @returns {Promise<boolean>} false if Python had it already
   */
  async #add(asset) {
    if (this.#closed) throw closedError();
    const pack = await download(asset);
    const channel = await this.start();
    if (this.#additions.has(asset)) return false;
    this.#additions.add(asset);
    await channel.send(taskToAdd(asset), { pack }).catch((error) => {
      if (!this.#closed) this.#distrust(asset);
      throw error;
    });
    return true;
  }

  /**
   * One table at a time, so that the calls made meanwhile are answered in between.
   * @param {Asset} stage
   */
  async #switchTo(stage) {
    const channel = await this.start();
    try {
      await channel.send("call", { op: "stages.begin" });
      while (!(await channel.send("call", { op: "stages.step" })));
    } catch (error) {
      if (channel.stopped) throw error;
      this.#distrust(stage);
      throw downloadError(`${stage.name}: it arrived damaged`, error);
    }
  }

  /** @param {Asset} asset */
  #distrust(asset) {
    this.#additions.delete(asset);
    discard(asset);
  }

  async #boot() {
    if (typeof WebAssembly !== "object") throw unsupportedError();
    /** @type {(cause: unknown) => Error} */
    let explain = (cause) => downloadError("a script did not load", cause);
    const connect = () => {
      if (this.#closed) throw closedError();
      this.#channel = new Channel((cause) => explain(cause));
      return this.#channel.send("importPyodide", {
        urls: [assets.loader.url, assets.emscripten.url],
      });
    };
    const additions = [...this.#additions];
    const files = [...STARTUP_FILES, ...additions];
    const stopReporting = watchProgress(files, this.#options.onProgress);
    try {
      const scripts = loadScripts(SCRIPTS, connect);
      const first = STARTUP_FILES.map(download);
      const later = downloadInTurn(additions, Promise.all(first));
      // Each step begins as soon as its own files are here, while the rest still download.
      const steps = async () => {
        await scripts;
        explain = (cause) => {
          files.forEach(discard); // One of them may be damaged.
          return startupError(cause);
        };
        const channel = /** @type {Channel} */ (this.#channel);
        const [lock, wasm, stdlib, libraries, bytecode, wheel] = first;
        await channel.send("startPython", {
          lock: await lock,
          wasm: await wasm,
          stdlib: await stdlib,
        });
        await channel.send("importLibraries", { pack: await libraries });
        await channel.send("installPylid", {
          name: assets.wheel.name,
          wheel: await wheel,
          bytecode: await bytecode,
        });
        await later;
        for (const asset of additions) {
          await channel.send(taskToAdd(asset), { pack: await download(asset) });
        }
        explain = (cause) => this.#crashed(cause);
        return channel;
      };
      return (await Promise.all([steps(), later]))[0];
    } catch (error) {
      this.#channel?.stop(/** @type {Error} */ (error));
      throw error;
    } finally {
      stopReporting();
    }
  }

  /** @param {unknown} cause */
  #crashed(cause) {
    const error = crashError(cause);
    this.#started = undefined;
    queueMicrotask(() => this.#options.onCrash?.(error));
    return error;
  }
}

/** @param {Asset} asset */
const taskToAdd = (asset) => (asset === assets.readers ? "addLibraries" : "addStage");

/**
 * @param {Asset[]} later
 * @param {Promise<unknown>} first the downloads that they must not compete with
 */
async function downloadInTurn(later, first) {
  await first;
  for (const asset of later) await download(asset);
}
