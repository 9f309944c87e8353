// The data folder in the browser's own database, as chunks by path and number. See standalone/mirror.py.

const CHUNKS = "chunks";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((done, failed) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => failed(request.error);
  });

/** A connection for each use, because Safari drops one that lies idle in the background. */
function connect() {
  const opening = indexedDB.open("nessie-companion", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(CHUNKS);
  return outcome(opening);
}

/** Each stored file's chunks, in order. */
export async function storedFiles() {
  const database = await connect();
  const store = database.transaction(CHUNKS).objectStore(CHUNKS);
  const [keys, chunks] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
  database.close();
  /** @type {Map<string, Uint8Array[]>} */
  const files = new Map();
  /** @type {[string, number][]} */ (keys).forEach(([path], index) => {
    if (!files.has(path)) files.set(path, []);
    files.get(path)?.push(chunks[index]);
  });
  return files;
}

/**
 * All of the changes reach the disk, or none does and this fails.
 * @param {[string, number, Uint8Array | undefined][]} changes
 */
export async function store(changes) {
  const database = await connect();
  const transaction = database.transaction(CHUNKS, "readwrite", { durability: "strict" });
  database.close();
  await new Promise((done, failed) => {
    transaction.oncomplete = done;
    transaction.onabort = () => failed(transaction.error);
    try {
      for (const [path, number, chunk] of changes) {
        if (chunk) transaction.objectStore(CHUNKS).put(chunk, [path, number]);
        else transaction.objectStore(CHUNKS).delete([path, number]);
      }
    } catch {
      transaction.abort();
    }
  });
}
