// Fetches the runtime's files, reporting progress and failing plainly where Pyodide would hang.
export const asset = (path) => new URL(`../${path}`, import.meta.url).href;

let runtime;

/** Once compiled, the runtime is kept, so that a restart downloads nothing. */
export function fetchRuntime(onBytes) {
  runtime ??= Promise.all([compile(onBytes), fetchBundle("start", onBytes)]).then(
    ([module, library]) => ({ module, library }),
    (error) => {
      runtime = null;
      throw error;
    },
  );
  return runtime;
}

/** Python modules, for `startup/bundles.py`. Some hosts undo the gzip on the way, and some do not. */
export async function fetchBundle(name, onBytes) {
  const packed = await (await fetchCounted(`python/${name}.gz`, onBytes)).arrayBuffer();
  const bytes = new Uint8Array(packed);
  if (bytes[0] !== 0x1f) return bytes;
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function compile(onBytes) {
  if (typeof WebAssembly === "undefined")
    throw new Error("this browser has WebAssembly turned off");
  const response = await fetchCounted("vendor/pyodide/pyodide.asm.wasm", onBytes);
  // Some hosts do not know the type that streaming insists on. With the others, the browser can
  // keep the compiled code for the next visit, if it is given the response untouched.
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  const typed = isTyped ? response : new Response(response.body, { headers });
  return WebAssembly.compileStreaming(typed).catch(() => {
    throw new Error("its WebAssembly is damaged, or was cut off");
  });
}

async function fetchCounted(path, onBytes) {
  const response = await fetch(asset(path)).catch(() => null);
  if (!response?.ok) throw new Error(`${path.split("/").pop()} could not be fetched`);
  // A download that breaks off fails its other reader too, which says so.
  if (onBytes) count(response.clone().body.getReader(), onBytes).catch(() => {});
  return response;
}

async function count(reader, onBytes) {
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read())
    onBytes(chunk.value.length);
}
