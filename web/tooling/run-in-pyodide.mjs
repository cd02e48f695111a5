// Call one function of compiler.py inside Pyodide. bytecode.py passes the job as JSON.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const job = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(join(job.pyodide, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: job.pyodide, env: { PYTHONHASHSEED: "0" } });

pyodide.FS.writeFile("compiler.py", readFileSync(job.script));
const archives = job.archives.map((path, index) => {
  pyodide.FS.writeFile(`input-${index}.zip`, readFileSync(path));
  return `input-${index}.zip`;
});
try {
  pyodide.pyimport("compiler")[job.function](archives, job.skip, "output.zip");
  writeFileSync(job.output, pyodide.FS.readFile("output.zip"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
