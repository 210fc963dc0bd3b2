// PyScript imports this as its interpreter, and gets the Pyodide that start.js has already begun to load.
export const { loadPyodide, version } = globalThis.py2048.interpreter;
