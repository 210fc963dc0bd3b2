// Compiles modules for MicroPython, for opening_files.py. It works in a folder that holds job.json.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";

const job = JSON.parse(readFileSync("job.json", "utf8"));
// Where there is a fetch, the compiler takes Node for a browser, and asks that for its own file.
Reflect.deleteProperty(globalThis, "fetch");
const { compile } = createRequire(import.meta.url)(job.compiler);

for (const [index, [path, source]] of job.modules.entries()) {
  const { mpy, err } = await compile(basename(path), source);
  if (!mpy) {
    console.error(`${path}, ${err.join(" ").match(/line \d+.*/)?.[0] ?? err.join(" ")}`);
    process.exit(1);
  }
  writeFileSync(`${index}.mpy`, mpy);
}
