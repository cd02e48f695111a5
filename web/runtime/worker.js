// Runs Python off the main thread. The page hands it every file, so it fetches only modules.
// It has no static imports, because the one-file app starts it from a data: URL.

// Pyodide asks for its files by URL. Nothing lives at this one: fetchFromMemory answers.
const MEMORY = "memory://pylid/";

/** @type {typeof import("pyodide").loadPyodide} */
let loadPyodide;
/** @type {import("pyodide").PyodideConfig["createPyodideModule"]} */
let createPyodideModule;
/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {(request: string) => string} */
let handle;

const tasks = {
  /** @param {string[]} urls */
  async importPyodide(urls) {
    [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      urls.map((url) => import(url)),
    );
  },

  /** @param {Blob[]} files */
  async startPython([lock, wasm, stdlib]) {
    const realFetch = self.fetch;
    self.fetch = fetchFromMemory({
      "pyodide.asm.wasm": wasm,
      "python_stdlib.zip": stdlib.stream().pipeThrough(new DecompressionStream("gzip")),
    });
    const lockFileContents = await lock.text();
    pyodide = await rejectOnWasmFailure(() =>
      loadPyodide({ indexURL: MEMORY, lockFileContents, createPyodideModule }),
    );
    self.fetch = realFetch;
  },

  /** @param {Blob} pack */
  async importLibraries(pack) {
    await tasks.addLibraries(pack);
    pyodide.pyimport("numpy").destroy();
    pyodide.pyimport("micropip").destroy();
  },

  /** @param {[string, Blob, Blob]} files */
  async installPylid([name, wheel, bytecode]) {
    const path = `/tmp/${name}`;
    pyodide.FS.writeFile(path, await bytesOf(wheel));
    await pyodide.pyimport("micropip").install.callKwargs(`emfs:${path}`, { deps: false });
    pyodide.FS.unlink(path);
    await tasks.addLibraries(bytecode);
    handle = pyodide.pyimport("pylid.bridge").handle;
  },

  /** @param {Blob} pack compressed with Zstandard, which Python can undo and browsers cannot */
  async addLibraries(pack) {
    const compressed = pyodide.toPy(await bytesOf(pack));
    const plain = pyodide.pyimport("compression.zstd").decompress(compressed);
    layOut(plain.toJs());
    compressed.destroy();
    plain.destroy();
    pyodide.pyimport("importlib").invalidate_caches();
  },

  /** @param {Blob} pack */
  async addStage(pack) {
    layOut(await bytesOf(pack));
  },

  /** @param {Record<string, unknown>} request */
  call(request) {
    let json;
    try {
      json = JSON.stringify(withBytesAsBase64(request));
    } catch (error) {
      // An unreadable file or a value that JSON lacks is the caller's error, not a crash.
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
 * @param {Record<string, BodyInit>} files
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

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @param {Record<string, unknown>} request */
function withBytesAsBase64(request) {
  for (const [key, value] of Object.entries(request)) {
    if (value instanceof Blob || value instanceof Uint8Array) {
      const url = new FileReaderSync().readAsDataURL(new Blob([/** @type {BlobPart} */ (value)]));
      request[key] = url.split(",")[1] ?? "";
    }
  }
  return request;
}

/** @param {string} base64 */
function decode(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
