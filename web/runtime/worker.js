// Runs Python off the main thread. The page hands it every file, so it fetches only modules.
// It has no static imports, because the one-file app starts it from a data: URL.

// Pyodide asks for its files by URL. Nothing lives at this one: fetchFromMemory answers.
const MEMORY = "memory://pylid/";
const BYTES_AT_ONCE = 3 * 4096; // A multiple of three, so that base64 needs no padding between.

/** @type {typeof import("pyodide").loadPyodide} */
let loadPyodide;
/** @type {import("pyodide").PyodideConfig["createPyodideModule"]} */
let createPyodideModule;
/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {(request: string) => string} */
let handle;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const tasks = {
  /** @param {{urls: string[]}} input */
  async importPyodide({ urls }) {
    [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      urls.map((url) => import(url)),
    );
  },

  /** @param {{lock: Bytes, wasm: Bytes, stdlib: Bytes}} input */
  async startPython({ lock, wasm, stdlib }) {
    const realFetch = self.fetch;
    self.fetch = fetchFromMemory({
      "pyodide.asm.wasm": wasm,
      "python_stdlib.zip": new Response(stdlib).body?.pipeThrough(new DecompressionStream("gzip")),
    });
    const lockFileContents = new TextDecoder().decode(lock);
    pyodide = await rejectOnWasmFailure(() =>
      loadPyodide({ indexURL: MEMORY, lockFileContents, createPyodideModule }),
    );
    self.fetch = realFetch;
  },

  /** @param {{pack: Bytes}} input */
  importLibraries({ pack }) {
    tasks.addLibraries({ pack });
    pyodide.pyimport("numpy").destroy();
    pyodide.pyimport("micropip").destroy();
  },

  /** @param {{name: string, wheel: Bytes, bytecode: Bytes}} input */
  async installPylid({ name, wheel, bytecode }) {
    const path = `/tmp/${name}`;
    pyodide.FS.writeFile(path, wheel);
    await pyodide.pyimport("micropip").install.callKwargs(`emfs:${path}`, { deps: false });
    pyodide.FS.unlink(path);
    tasks.addLibraries({ pack: bytecode });
    handle = pyodide.pyimport("pylid.bridge").handle;
  },

  /** @param {{pack: Bytes}} input in Zstandard, which Python can undo and browsers cannot */
  addLibraries({ pack }) {
    const compressed = pyodide.toPy(pack);
    const plain = pyodide.pyimport("compression.zstd").decompress(compressed);
    layOut(plain.toJs());
    compressed.destroy();
    plain.destroy();
    pyodide.pyimport("importlib").invalidate_caches();
  },

  /** @param {{pack: Bytes}} input */
  addStage({ pack }) {
    layOut(pack);
  },

  /** @param {Record<string, unknown>} request */
  call(request) {
    let json;
    try {
      json = JSON.stringify(withBytesAsBase64(request));
    } catch (error) {
      // A value that JSON lacks is the caller's error, not a crash.
      const { name, message } = /** @type {Error} */ (error);
      return { error: { name, message } };
    }
    const reply = JSON.parse(handle(json));
    if (typeof reply.result?.bytes === "string") reply.result.bytes = decode(reply.result.bytes);
    return reply;
  },
};

self.onmessage = async (/** @type {MessageEvent} */ { data: { task, input } }) => {
  self.postMessage({ acknowledged: true });
  try {
    self.postMessage((await tasks[/** @type {keyof typeof tasks} */ (task)](input)) ?? {});
  } catch (error) {
    // The bridge returns Python's errors as data, so after an exception Python cannot be trusted.
    self.postMessage({ fatal: String(error) });
  }
};
self.postMessage({});

/**
 * The type is set here, so a host that serves .wasm with the wrong one does no harm.
 * @param {Record<string, BodyInit | undefined>} files
 * @returns {typeof fetch}
 */
function fetchFromMemory(files) {
  const headers = { "Content-Type": "application/wasm" };
  return async (url) => new Response(files[String(url).slice(MEMORY.length)], { headers });
}

/**
 * Pyodide only logs a failure to instantiate its WebAssembly, and then waits for ever.
 * @template T
 * @param {() => Promise<T>} load
 * @returns {Promise<T>}
 */
function rejectOnWasmFailure(load) {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      WebAssembly.instantiateStreaming = instantiate;
      const instance = instantiate(source, imports);
      instance.catch(reject);
      return instance;
    };
    load().then(resolve, reject);
  });
}

/**
 * Put the files of a pack (see tooling/packs.py) among Python's packages, without copying them.
 * @param {Uint8Array} pack
 */
function layOut(pack) {
  const [packages] = pyodide.pyimport("site").getsitepackages();
  let start = pack.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    const path = `${packages}/${name}`;
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(path));
    pyodide.FS.writeFile(path, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/** @param {Record<string, unknown>} request */
function withBytesAsBase64(request) {
  for (const [key, value] of Object.entries(request)) {
    if (value instanceof Uint8Array) request[key] = encode(value);
  }
  return request;
}

/** @param {Uint8Array} bytes */
function encode(bytes) {
  const parts = [];
  for (let start = 0; start < bytes.length; start += BYTES_AT_ONCE) {
    const part = bytes.subarray(start, start + BYTES_AT_ONCE);
    parts.push(btoa(Reflect.apply(String.fromCharCode, null, part)));
  }
  return parts.join("");
}

/** @param {string} base64 */
function decode(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
