// Pyodide would import its library in one task, and the quick start could answer no swipe meanwhile.

import { importInTurn } from "../boot/pacing.js";

const LARGEST = [
  ..."collections re typing ast tokenize inspect pathlib json dataclasses traceback".split(" "),
  ..."logging socket subprocess ssl asyncio tempfile zipfile".split(" "),
];

/**
 * Imports the largest modules first, one to a task. So early in the start, only a private call can run Python.
 * @param {import("../boot/python.js").Engine} engine
 */
export const importLibrary = (engine) => importInTurn(LARGEST, (name) => engine.API.rawRun(`__import__("${name}")`));
