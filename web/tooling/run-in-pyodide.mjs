// Call one function of compiler.py inside Pyodide. bytecode.py passes the job as JSON.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

const job = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(join(job.pyodide, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: job.pyodide, env: { PYTHONHASHSEED: "0" } });

function copyIn(path) {
  const copy = `tooling/${basename(path)}`;
  pyodide.FS.writeFile(copy, readFileSync(path));
  return copy;
}

pyodide.FS.mkdir("tooling");
job.scripts.forEach(copyIn);
const selection = new Map(job.selection.map(([path, wanted]) => [copyIn(path), wanted]));
try {
  const compile = pyodide.pyimport("tooling.compiler")[job.function];
  writeFileSync(job.output, compile(pyodide.toPy(selection), pyodide.toPy(job.skip)).toJs());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
