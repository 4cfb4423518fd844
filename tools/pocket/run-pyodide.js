// Call one function of in_pyodide.py, under Pyodide. parts.py gives the job.
import { pathToFileURL } from "node:url";

const job = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(`${job.pyodide}/pyodide.mjs`));
const env = {
  PYTHONPATH: "/tools:/app:/libraries",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONHASHSEED: "0", // the same source gives the same files, which spares phones a needless update
  PYTHONNODEBUGRANGES: "1", // tracebacks lose their columns, and the download a megabyte
};
const pyodide = await loadPyodide({ env, stdLibURL: job.stdlib });
for (const [mount, folder] of Object.entries(job.folders)) pyodide.mountNodeFS(mount, folder);
pyodide.pyimport("importlib").invalidate_caches(); // the folders were not there when Python started
try {
  pyodide.pyimport("in_pyodide")[job.function]();
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's source line
  process.exit(1);
}
