// build.py writes assets.js: see web/tooling/assets.py.

export interface Asset {
  name: string;
  /** In bytes, uncompressed. */
  size: number;
  url: string;
}

/** The modules that the worker imports. */
export type Module = "worker" | "loader" | "emscripten";

/** The files that the page downloads and hands to the worker, to start Python. */
export type StartupFile = "lock" | "wasm" | "stdlib" | "libraries" | "bytecode" | "wheel";

/** Whether this is pylid-offline.html, where every URL is a data: URL. */
export const singleFile: boolean;

export const assets: Record<Module | StartupFile | "readers", Asset> & { notices?: Asset };

/** The stages of the model that follow the one in the wheel. */
export const laterStages: Asset[];
