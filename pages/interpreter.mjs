// PyScript imports this in the worker, in place of pyodide.mjs.
import * as pyodide from "../vendor/pyodide/pyodide.mjs";

const folder = new URL("../vendor/pyodide/", import.meta.url).href;
const report = (news) => postMessage({ calibrationStartUp: news });

// PyScript opens a package cache before it starts Python, and dies where storage is denied, as in
// a third-party frame. No packages are used, so it is given a database that is always empty.
function succeedWith(result) {
  const request = { result };
  setTimeout(() => request.onsuccess?.({ target: request }));
  return request;
}
const emptyStore = { getAllKeys: () => succeedWith([]), clear: () => succeedWith() };
const emptyDatabase = { close() {}, transaction: () => ({ objectStore: () => emptyStore }) };
Object.defineProperty(globalThis, "indexedDB", {
  value: { open: () => succeedWith(emptyDatabase) },
});

// Pyodide hangs on a file that is missing or is not WebAssembly, so both are watched from here.
const fetchUnwatched = fetch;
globalThis.fetch = async (address, options) => {
  const name = String(address).split("/").pop();
  try {
    const response = await fetchUnwatched(address, options);
    if (!response.ok) throw new Error(`status ${response.status}`);
    countBytes(response.clone().body.getReader());
    return response;
  } catch (error) {
    report({ failure: `${name} could not be fetched` });
    throw error;
  }
};

const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  try {
    // Some hosts do not know the type that streaming insists on.
    const typed = new Response((await source).body, {
      headers: { "Content-Type": "application/wasm" },
    });
    return await instantiate(typed, imports);
  } catch (error) {
    report({ failure: "its WebAssembly could not be started" });
    throw error;
  }
};

async function countBytes(reader) {
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      report({ bytes: chunk.value.length });
    }
  } catch {
    report({ failure: "the download was interrupted" });
  }
}

export const version = pyodide.version;

export async function loadPyodide(options) {
  try {
    return await pyodide.loadPyodide({ ...options, indexURL: folder, packageBaseUrl: folder });
  } catch (error) {
    report({ failure: error.message });
    throw error;
  }
}
