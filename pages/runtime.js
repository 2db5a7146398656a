// Fetches the runtime's files, reporting progress and failing plainly where Pyodide would hang.
export const asset = (path) => new URL(`../${path}`, import.meta.url).href;

let runtime;

/** Once compiled, the runtime is kept, so that a restart downloads nothing. */
export function fetchRuntime(onBytes) {
  runtime ??= Promise.all([compile(onBytes), fetchModules("stdlib", onBytes)]).then(
    ([module, library]) => ({ module, library }),
    (error) => {
      runtime = null;
      throw error;
    },
  );
  return runtime;
}

/** A zip of Python modules. Some hosts undo the gzip on the way, and some do not. */
export async function fetchModules(name, onBytes) {
  const packed = await (await fetchCounted(`python/${name}.zip.gz`, onBytes)).blob();
  const isZip = (await packed.slice(0, 2).text()) === "PK";
  const stream = isZip
    ? packed.stream()
    : packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function compile(onBytes) {
  if (typeof WebAssembly === "undefined")
    throw new Error("this browser has WebAssembly turned off");
  const { body } = await fetchCounted("vendor/pyodide/pyodide.asm.wasm", onBytes);
  // Some hosts do not know the type that streaming insists on.
  const typed = new Response(body, { headers: { "Content-Type": "application/wasm" } });
  return WebAssembly.compileStreaming(typed).catch(() => {
    throw new Error("its WebAssembly is damaged, or was cut off");
  });
}

async function fetchCounted(path, onBytes) {
  const response = await fetch(asset(path)).catch(() => null);
  if (!response?.ok) throw new Error(`${path.split("/").pop()} could not be fetched`);
  if (!onBytes) return response;
  const transform = (chunk, stream) => {
    onBytes(chunk.length);
    stream.enqueue(chunk);
  };
  return new Response(response.body.pipeThrough(new TransformStream({ transform })));
}
