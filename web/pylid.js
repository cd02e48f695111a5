// pylid for any web page. pylid.d.ts documents the interface.

import { Python } from "./runtime/python.js";

/** @type {typeof import("./pylid.js").createIdentifier} */
export async function createIdentifier(options = {}) {
  const python = new Python(options);
  await python.start();

  /** @type {import("./pylid.js").Identifier["call"]} */
  const call = (op, params) => python.call({ ...params, op });

  return {
    identify: (text, options) => call("identify", { ...options, text }),
    tag: (text, options) => call("tag", { ...options, text }),
    explain: (text, options) => call("explain", { ...options, text }),
    languages: () => call("languages"),
    async identifyMany(texts, options) {
      if (typeof texts === "string") {
        throw new TypeError("identifyMany takes a list of texts; use identify for one.");
      }
      // Two columns cross from Python much faster than an object for each text.
      /** @type {{languages: string[], confidences: number[]}} */
      const columns = await call("identifyMany", { ...options, texts: [...texts] });
      return columns.languages.map((language, row) => ({
        language,
        confidence: columns.confidences[row],
      }));
    },
    get complete() {
      return python.complete;
    },
    loadRest: (options) => python.loadRest(options),
    call,
    loadFileReaders: () => python.loadFileReaders(),
    close: () => python.close(),
  };
}
