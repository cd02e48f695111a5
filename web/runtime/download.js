// Fetch the runtime's files once, and keep them: a restart then tells the host nothing.

import { downloadError } from "./errors.js";

/** @typedef {import("./assets.js").Asset} Asset */
/** @typedef {{blob: Promise<Blob>, loaded: number}} Download */

export const STALL_MILLISECONDS = 30_000;

/** @type {Map<Asset, Download>} */
const downloads = new Map();
/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {Set<Asset>} */
const suspect = new Set();
/** @type {Set<AbortController>} */
const underWay = new Set();
let stallTimer = 0;

/**
 * The content of an asset. After a failure, the next call tries again.
 * @param {Asset} asset
 */
export function download(asset) {
  let entry = downloads.get(asset);
  if (!entry) {
    const blob = fetchWhole(asset, (loaded) => {
      started.loaded = loaded;
      for (const listener of listeners) listener();
    });
    const started = { blob, loaded: 0 };
    blob.catch(() => discard(asset));
    downloads.set(asset, started);
    entry = started;
  }
  return entry.blob;
}

/** The downloads that are finished or under way, as pairs of URL and content. */
export const downloaded = () =>
  [...downloads].map(([{ url }, { blob }]) => /** @type {const} */ ([url, blob]));

/**
 * Fetch an asset afresh when it is next wanted.
 * @param {Asset} asset
 */
export function discard(asset) {
  downloads.delete(asset);
  suspect.add(asset);
}

/**
 * Have the browser load some scripts, which show no progress, and give up if they stall.
 * @param {Asset[]} scripts
 * @param {() => Promise<unknown>} load
 */
export async function loadScripts(scripts, load) {
  // After a failure, a bad copy may sit in the browser's cache. This replaces it.
  await Promise.all(scripts.filter((script) => suspect.has(script)).map(download));
  const abort = new AbortController();
  expectBytes(abort);
  try {
    await new Promise((resolve, reject) => {
      abort.signal.onabort = () => reject(downloadError("a script stalled"));
      load().then(resolve, reject);
    });
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") scripts.forEach(discard);
    throw error;
  } finally {
    underWay.delete(abort);
  }
}

/**
 * Report how much of some assets has arrived, until the returned function is called.
 * @param {Asset[]} assets
 * @param {(progress: import("../pylid.js").Progress) => void} [onProgress]
 */
export function watchProgress(assets, onProgress) {
  const total = assets.reduce((sum, asset) => sum + asset.size, 0);
  let reported = -1;
  function report() {
    const loaded = assets.reduce((sum, asset) => sum + (downloads.get(asset)?.loaded ?? 0), 0);
    const percent = Math.floor((100 * loaded) / total);
    if (percent === reported) return;
    reported = percent;
    onProgress?.({ stage: loaded < total ? "download" : "start", loaded, total });
  }
  listeners.add(report);
  report();
  return () => listeners.delete(report);
}

/**
 * @param {Asset} asset
 * @param {(loaded: number) => void} onBytes
 */
async function fetchWhole(asset, onBytes) {
  const abort = new AbortController();
  let reason = "no connection";
  let loaded = 0;
  try {
    expectBytes(abort);
    // A bad copy may sit in the browser's cache, so a second try goes past it.
    const cache = suspect.has(asset) ? "reload" : "default";
    const response = await fetch(asset.url, { cache, signal: abort.signal });
    reason = `the server answered ${response.status}`;
    if (response.status === 404) reason += "; after an update of the site, reload the page";
    if (!response.ok || !response.body) throw new Error(reason);

    reason = "it arrived incomplete";
    const counter = new TransformStream({
      transform(chunk, stream) {
        expectBytes(abort);
        loaded += chunk.length;
        onBytes(Math.min(loaded, asset.size));
        stream.enqueue(chunk);
      },
    });
    const body = asset.url.startsWith("data:application/gzip")
      ? response.body.pipeThrough(new DecompressionStream("gzip"))
      : response.body;
    const blob = await new Response(body.pipeThrough(counter)).blob();
    // This also catches a network's sign-in page sent in place of the file.
    if (blob.size !== asset.size) throw new Error(`${blob.size} of ${asset.size} bytes`);
    return blob;
  } catch (error) {
    throw downloadError(`${asset.name}: ${abort.signal.aborted ? "it stalled" : reason}`, error);
  } finally {
    underWay.delete(abort);
  }
}

/**
 * Give up only when every download is silent: on a slow line, one may wait behind the others.
 * @param {AbortController} abort
 */
function expectBytes(abort) {
  underWay.add(abort);
  clearTimeout(stallTimer);
  stallTimer = setTimeout(() => {
    for (const stalled of underWay) stalled.abort();
  }, STALL_MILLISECONDS);
}
