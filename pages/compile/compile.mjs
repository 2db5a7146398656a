// At build time: runs compile_bundles.py in Pyodide. Usage: node compile.mjs NODE_MODULES FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide", "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/bundles", folder);
pyodide.runPython(readFileSync(new URL("compile_bundles.py", import.meta.url), "utf8"));
