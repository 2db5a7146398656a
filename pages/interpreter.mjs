// PyScript imports this in the worker, in place of pyodide.mjs.
import * as pyodide from "../vendor/pyodide/pyodide.mjs";

const folder = new URL("../vendor/pyodide/", import.meta.url).href;

// PyScript opens a package cache before it starts Python, and dies where storage is denied, as in
// a third-party frame. No packages are used, so it is given a database that is always empty.
function succeedWith(result) {
  const request = { result };
  queueMicrotask(() => request.onsuccess?.({ target: request }));
  return request;
}
const emptyStore = { getAllKeys: () => succeedWith([]), clear: () => succeedWith() };
const emptyDatabase = { close() {}, transaction: () => ({ objectStore: () => emptyStore }) };
Object.defineProperty(globalThis, "indexedDB", {
  value: { open: () => succeedWith(emptyDatabase) },
});

// The page has been downloading and compiling the big files since before this worker existed.
const channel = new MessageChannel();
const delivered = new Promise((resolve) => {
  channel.port1.onmessage = ({ data }) => resolve(data);
});
postMessage({ calibrationRuntime: "wanted" }, [channel.port2]);

// Pyodide has no option for taking them, so its two requests are answered here.
const fetchFromSite = fetch;
globalThis.fetch = async (address, options) => {
  if (String(address) === `${folder}python_stdlib.zip`)
    return new Response((await delivered).library);
  if (String(address) === `${folder}pyodide.asm.wasm`) return new Response();
  return fetchFromSite(address, options);
};
WebAssembly.instantiateStreaming = async (_, imports) => {
  const { module } = await delivered;
  return { module, instance: await WebAssembly.instantiate(module, imports).catch(fail) };
};

/** Pyodide would hang rather than pass some failures on. */
function fail(error) {
  channel.port1.postMessage(error.message);
  throw error;
}

export const version = pyodide.version;
export const loadPyodide = (options) =>
  pyodide.loadPyodide({ ...options, indexURL: folder, packageBaseUrl: folder }).catch(fail);
