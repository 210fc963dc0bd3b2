// Runs pack.py inside Pyodide, in the current folder: bytecode must come from the interpreter that will load it.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

try {
  const { loadPyodide } = await import(pathToFileURL(process.argv[2]));
  // A fixed hash seed makes the output the same on every run, so players never fetch it again for nothing.
  // Without debug ranges, tracebacks keep their line numbers and lose only their columns.
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  pyodide.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
  const archive = pyodide.globals.get("pack")(readFileSync("job.json", "utf8"));
  writeFileSync("archive.pack", archive.toJs());
} catch (error) {
  console.error(error.message.trim().split("\n").pop().replace("SystemError: ", ""));
  process.exitCode = 1;
}
