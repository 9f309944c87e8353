// Fetches and starts Python, with the project's code and the stored files. tools/web/site.py makes what it fetches.

import { storedFiles } from "./storage.js";
import { avoidWasmGc } from "./without-gc.js";

const HOME = "/nessie";
const LIBRARIES = "/app";
// Python reads a module's file once, and the garbage collector need not look through the modules again.
const DROP_IMPORTED = `
import gc, pathlib, sys
gc.freeze()
for module in list(sys.modules.values()):
    if (path := getattr(module, "__file__", None) or "").endswith(".pyc"):
        pathlib.Path(path).unlink(missing_ok=True)
`;
// A file that is fetched later stays in memory for this long after it was last read.
const KEPT_MS = 1000;
// How much of the wait is the download, on a first visit.
const DOWNLOAD_SHARE = 0.7;

/** Its message is the key of a sentence in words.py. */
export class Trouble extends Error {}

/** @param {string} name */
const beside = (name) => new URL(`../python/${name}`, import.meta.url).href;

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));

/** Its memory is given back now, and not whenever the garbage is collected. @param {ArrayBuffer} buffer */
const free = (buffer) => /** @type {any} */ (buffer).transfer?.(0);

/** @param {string} why @returns {(cause: unknown) => never} */
const blame = (why) => (cause) => {
  throw cause instanceof Trouble ? cause : new Trouble(why, { cause });
};

/** @param {string} name @param {(bytes: number) => void} onBytes */
async function download(name, onBytes) {
  const response = await fetch(beside(name));
  if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter);
  return joined(name.endsWith(".wasm") ? bytes : bytes.pipeThrough(new DecompressionStream("gzip")));
}

/** Like `Response.arrayBuffer`, but its pieces are freed. @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream */
async function joined(stream) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const pieces = [];
  await stream.pipeTo(new WritableStream({ write: (piece) => void pieces.push(piece) }));
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  new Set(pieces.map((piece) => piece.buffer)).forEach(free);
  return whole.buffer;
}

/**
 * Each file is a name, a size and that many bytes. Each gets a buffer of its own, so that it can be freed alone.
 * @param {any} FS @param {ArrayBuffer} pack
 * @returns {string[]} Their paths.
 */
function unpack(FS, pack) {
  const paths = [];
  const listEnd = new Uint8Array(pack).indexOf(0);
  let at = listEnd + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.slice(0, listEnd)))) {
    const path = `${LIBRARIES}/${name}`;
    paths.push(path);
    FS.mkdirTree(folderOf(path));
    FS.writeFile(path, new Uint8Array(pack.slice(at, at + size)), { canOwn: true });
    at += size;
  }
  free(pack);
  return paths;
}

/**
 * Python's `dlopen` keeps a copy of a compiled library's file in the heap for ever, so it is left an empty one.
 * @param {any} pyodide @param {string} path
 */
async function preload({ FS, _module: emscripten }, path) {
  const { contents } = FS.lookupPath(path).node;
  await emscripten.FS_preloadFile(path, "", contents, true, true, true);
  FS.truncate(path, 0);
  free(contents.buffer);
}

let isReading = false;

// WebKit runs finalizers in the middle of a blocking read. Pyodide's would then call Python, which is inside that read.
globalThis.FinalizationRegistry = new Proxy(FinalizationRegistry, {
  construct(Registry, [cleanUp]) {
    /** @param {unknown} held */
    const whenFree = (held) => void (isReading ? setTimeout(whenFree, 0, held) : cleanUp(held));
    return new Registry(whenFree);
  },
});

/**
 * The sample box, the demo and the like are fetched quietly after the start, or when first read if that is sooner.
 * They stay in the browser's own storage, outside the page's memory.
 * @param {any} pyodide @param {string} name @param {number} size
 * @returns {(from: (address: string) => Promise<Response | undefined>) => Promise<void>} Fetches it.
 */
function addLazyFile({ FS, ERRNO_CODES }, name, size) {
  const [path, address] = [`${LIBRARIES}/${name}`, beside(`later/${name}`)];
  /** @type {Blob | undefined} */
  let fetched;
  /** @type {Uint8Array<ArrayBuffer> | undefined} */
  let contents;
  let timer = 0;

  function forget() {
    if (contents) free(contents.buffer);
    contents = undefined;
  }

  function read() {
    try {
      return new /** @type {any} */ (globalThis).FileReaderSync().readAsArrayBuffer(fetched);
    } catch {
      // It is not here yet, or the browser has dropped it.
    }
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.send();
    return request.response;
  }

  function get() {
    try {
      isReading = true;
      contents ??= new Uint8Array(read(), 0, size);
      fetched ??= new Blob([contents]);
      clearTimeout(timer);
      timer = setTimeout(forget, KEPT_MS);
      return contents;
    } catch {
      throw new FS.ErrnoError(ERRNO_CODES.ENETUNREACH);
    } finally {
      isReading = false;
    }
  }

  FS.mkdirTree(folderOf(path));
  FS.writeFile(path, "");
  Object.defineProperties(FS.lookupPath(path).node, { usedBytes: { value: size }, contents: { get } });
  return async (from) => {
    const file = fetched ? null : await (await from(address))?.blob();
    if (file?.size === size) fetched = file;
  };
}

/** @param {any} FS @param {Map<string, Uint8Array[]>} files */
function restore(FS, files) {
  FS.mkdirTree(HOME);
  for (const [name, chunks] of files) {
    const path = `${HOME}/${name}`;
    FS.mkdirTree(folderOf(path));
    const file = FS.open(path, "w");
    FS.ftruncate(
      file.fd,
      chunks.reduce((size, chunk) => size + chunk.length, 0),
    );
    for (const chunk of chunks) FS.write(file, chunk, 0, chunk.length);
    FS.close(file);
  }
}

/** @param {(share: number) => void} progress */
async function fetchAll(progress) {
  /** @type {Record<string, number>} */
  const sizes = await (await fetch(beside("sizes.json"))).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let got = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    got += bytes;
    progress((DOWNLOAD_SHARE * got) / total);
  };
  const packs = ["libraries.pack", "code.pack"].map((name) => download(name, count));
  // Pyodide shows no progress, and waits for ever if its code is refused. It then finds it in the browser's cache.
  const [code, standard] = await Promise.all([download("pyodide.asm.wasm", count), download("standard.pack", count)]);
  if (!WebAssembly.validate(code)) throw new Trouble("too-old");
  free(code);
  avoidWasmGc();
  const { loadPyodide } = await import(beside("pyodide.mjs"));
  const env = { NESSIE_HOME: HOME, PYTHONPATH: LIBRARIES, PYTHONDONTWRITEBYTECODE: "1" };
  // The standard library comes as single files, and the usual zip of it is left empty.
  const stdLibURL = URL.createObjectURL(new Blob());
  const fsInit = async (/** @type {any} */ FS) => void unpack(FS, standard);
  const python = await loadPyodide({ env, stdLibURL, fsInit });
  URL.revokeObjectURL(stdLibURL);
  return [python, ...(await Promise.all(packs))];
}

/** `fetchTheRest` is for when the home page works. @param {(share: number) => void} progress */
export async function startPython(progress) {
  const [pyodide, ...packs] = await fetchAll(progress).catch(blame("not-loaded"));
  for (const path of packs.flatMap((pack) => unpack(pyodide.FS, pack))) {
    if (path.endsWith(".so")) await preload(pyodide, path);
  }
  /** @type {[string, number][]} */
  const later = JSON.parse(pyodide.FS.readFile(`${LIBRARIES}/later.json`, { encoding: "utf8" }));
  const fetchers = later.map(([name, size]) => addLazyFile(pyodide, name, size));
  // With no network, a read must not depend on a blocking request's reaching the service worker.
  await Promise.allSettled(fetchers.map((fetchOne) => fetchOne((address) => caches.match(address))));
  pyodide.dropImported = () => pyodide.runPython(DROP_IMPORTED);
  pyodide.fetchTheRest = async () => {
    for (const fetchOne of fetchers) await fetchOne(fetch).catch(() => {});
  };
  restore(pyodide.FS, await storedFiles().catch(blame("no-storage")));
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  ["numpy", "cv2"].forEach((name, index) => {
    pyodide.pyimport(name);
    progress(DOWNLOAD_SHARE + ((1 - DOWNLOAD_SHARE) * (index + 1)) / 3);
  });
  return pyodide;
}
