// Compiles quick_start.py, in the current folder, for MicroPython. It is given the compiler's folder.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

// Where there is a fetch, the compiler takes Node for a browser, and asks that for its own file.
Reflect.deleteProperty(globalThis, "fetch");
const { compile } = createRequire(import.meta.url)(process.argv[2]);

const source = readFileSync("quick_start.py", "utf8");
// Line numbers would be those of the joined source, so they are left out.
const { mpy, err } = await compile("quick_start.py", source, ["-O3"]);
if (mpy) writeFileSync("quick_start.mpy", mpy);
else {
  const line = Number(err.join(" ").match(/line (\d+)/)?.[1]);
  console.error(`${err.at(-1)}: ${source.split("\n")[line - 1]?.trim()}`);
  process.exitCode = 1;
}
