// The worker in which Python runs. It is started once, and then answers one request at a time.

const BUNDLE = "/bundle.zip";
const PREPARE = `
import sys
sys.path.insert(0, "${BUNDLE}")
from companion.practice.phone import engine
engine.prepare("${BUNDLE}")
`;

/** @typedef {import("./client.js").Addresses} Addresses */

/** @type {((request: string) => string) | undefined} */
let handle;

/** Pyodide only logs a module that it cannot compile, and then waits for ever. @type {Promise<never>} */
const cannotCompile = new Promise((_, reject) => {
  const { instantiateStreaming } = WebAssembly;
  if (!instantiateStreaming) return reject(new Error("No streaming WebAssembly"));
  WebAssembly.instantiateStreaming = (source, imports) => {
    const instance = instantiateStreaming(source, imports);
    instance.catch(reject);
    return instance;
  };
});

/** @param {string} address */
async function kept(address) {
  const response = await caches.match(address);
  if (!response) throw new Error(`${address} is not kept`);
  return response.arrayBuffer();
}

/** The names with an underscore are private to Pyodide, which is why its version is pinned. @param {Addresses} addresses */
async function start({ runtime, code, snapshot }) {
  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    import(`${runtime}pyodide.mjs`),
    import(`${runtime}pyodide.asm.mjs`),
  ]);
  const memory = snapshot ? kept(snapshot) : undefined;
  const pyodide = await loadPyodide({
    indexURL: runtime,
    packageBaseUrl: runtime,
    _loadSnapshot: memory,
    _makeSnapshot: !memory,
    /** A snapshot is larger than the first heap. @param {{INITIAL_MEMORY?: number}} settings */
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      const size = (await memory)?.byteLength ?? 0;
      if (size > module.HEAP8.length) module.growMemory(size);
      return module;
    },
  });
  // A snapshot holds no files, and would deal the same cards at every start.
  pyodide.FS.writeFile(BUNDLE, new Uint8Array(await kept(code)));
  pyodide.runPython(memory ? "import random; random.seed()" : PREPARE);
  const made = memory ? undefined : takeSnapshot(pyodide);
  handle = pyodide.runPython("engine.handle");
  return made;
}

/** The engine works without one, only it starts slowly. @param {any} pyodide @returns {Uint8Array | undefined} */
function takeSnapshot(pyodide) {
  try {
    return pyodide.makeMemorySnapshot();
  } catch {
    return undefined;
  }
}

addEventListener("message", async ({ data, ports: [reply] }) => {
  try {
    if (handle) return reply.postMessage({ result: handle(data) });
    const snapshot = await Promise.race([start(data), cannotCompile]);
    reply.postMessage({ result: snapshot }, snapshot ? [snapshot.buffer] : []);
  } catch (error) {
    reply.postMessage({ error: String(error) });
  }
});
