// PyScript imports this as its interpreter, and gets the Pyodide that boot/python.js has already begun to load.
export const { loadPyodide, version } = Reflect.get(globalThis, "py2048Interpreter");
