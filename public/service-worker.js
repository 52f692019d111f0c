// Keeps the page's own files for use offline. It never stores a user's data.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The build puts a checksum of the site here, so that each release has its own cache.
const RELEASE = "unstamped";
const PREFIX = `citecast ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE;
const AT_ONCE = ["./", "style.css", "icon.svg", "start.js", "citecast-page.js", "citecast-page_bg.wasm", "worker.js", "worker_bg.wasm"];
const ON_FIRST_USE = ["neural-worker.js", "neural-worker_bg.wasm"];

/** @param {string} name */
const located = (name) => new URL(name, worker.registration.scope).href;
/** @param {string} name */
const fresh = (name) => new Request(located(name), { cache: "no-cache" });

async function install() {
  await (await caches.open(CACHE)).addAll(AT_ONCE.map(fresh));
  await worker.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} name */
async function respond(name) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(located(name));
  if (kept) return kept;
  const response = await fetch(fresh(name));
  // Full storage must not keep the file from the page.
  if (response.ok) await cache.put(located(name), response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const wanted = origin + pathname.replace(/\/index\.html$/, "/");
  const name = [...AT_ONCE, ...ON_FIRST_USE].find((name) => located(name) === wanted);
  if (name) event.respondWith(respond(name));
});
