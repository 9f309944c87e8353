// Keeps one whole version of the site, so that it opens with no network. The build puts `SITE` before this.
// A new version is fetched beside the old one, and takes over only when no page of the old one is open.

const site = /** @type {{version: string, files: Record<string, string>}} */ (/** @type {any} */ (globalThis).SITE);
const scope = /** @type {any} */ (globalThis);

// Other sites may share this address, under other paths.
const FAMILY = `nessie-companion ${scope.registration.scope} `;
const CACHE = FAMILY + site.version;

/** Each file is checked against its hash, so a site that changes meanwhile gives no mixed version. */
async function fetchAll() {
  const cache = await caches.open(CACHE);
  for (const [name, integrity] of Object.entries(site.files)) {
    // The folder's name changes with its content, so only the files beside this one can be stale in the browser's cache.
    const isInFolder = /^\w+\//.test(name);
    await cache.put(name, await fetch(name, { integrity, cache: isInFolder ? "default" : "reload" }));
  }
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  return (await cache.match(request, { ignoreSearch: true })) ?? fetch(request);
}

/** Half a copy is of no use, and takes the room that the games need. @param {unknown} error */
async function giveUp(error) {
  await caches.delete(CACHE);
  throw error;
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(fetchAll().catch(giveUp));
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlder());
scope.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
