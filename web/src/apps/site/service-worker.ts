// Keeps one whole release for use offline. Pages come from the network while there is one, so a new
// release shows at the next load; each page names its own assets, so releases never mix.
//
// A new worker does not take over open pages: Chromium aborts a Worker's start when that happens.
// It only fills its cache, from which the worker in office then serves.

declare const RELEASE: string;
/** Each file's hash, by its path from the site's root. */
declare const FILES: Record<string, string>;

// TypeScript cannot have its Worker types in one program with the page's.
interface WorkerEvent {
  request: Request;
  data: string;
  source: { id: string };
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: boolean }): Promise<{ id: string; url: string }[]>;
  };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** An origin may hold several copies of the site, and other sites. */
const CACHE_PREFIX = `schedscope ${scope} `;
/** An entry that is written last. */
const WHOLE = `${scope}whole-release`;
/** How long a network that is there but silent may hold up a page. */
const PATIENCE_MS = 3000;

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(dropEarlierReleases(event)));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  // Some hosts serve pages without their extension.
  const kept = [path, `${path}index.html`, `${path}.html`].find((one) => Object.hasOwn(FILES, one));
  if (isHashed(path)) event.respondWith(keptOrFetched(request));
  else if (kept) event.respondWith(fetchedOrKept(request, kept));
});

function isHashed(path: string): boolean {
  return path.startsWith("assets/");
}

/** All or nothing: after a failure the earlier release stays, and the next page tries again. */
async function keepRelease(): Promise<void> {
  const paths = Object.keys(FILES);
  const responses = await Promise.all(paths.map(download));
  await caches.delete(CACHE_PREFIX + RELEASE); // After a roll-back, this makes it the latest again.
  const cache = await caches.open(CACHE_PREFIX + RELEASE);
  await Promise.all(paths.map((path, index) => cache.put(scope + path, responses[index])));
  await cache.put(WHOLE, new Response());
}

/** The names of their caches, oldest first. */
async function wholeReleases(): Promise<string[]> {
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  const marks = await Promise.all(names.map((cacheName) => caches.match(WHOLE, { cacheName })));
  return names.filter((_, index) => marks[index]);
}

async function download(path: string): Promise<Response> {
  const request = new Request(scope + path, isHashed(path) ? { integrity: FILES[path] } : {});
  const fresh = () => fetch(request, { cache: "reload" });
  const response = await (isHashed(path) ? keptOrFetched(request).catch(fresh) : fresh());
  const body = await response.blob();
  // Hosts add to HTML, so a page is known by the release that it names and not by its hash.
  const isStale = path.endsWith(".html") && !(await body.text()).includes(RELEASE);
  if (!response.ok || isStale) throw new Error(`the host has no ${path} of release ${RELEASE}`);
  // A copy, since a browser shows no page from a response that was redirected.
  return new Response(body, { headers: response.headers });
}

/** Looks in every release, since a tab may have been open since an earlier one. */
async function keptOrFetched(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function fetchedOrKept(request: Request, path: string): Promise<Response> {
  const fetched = fetch(request, { cache: "no-cache" });
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetched, timeout]).catch(() => undefined);
  if (response && response.status < 500) return response;
  const cacheName = (await wholeReleases()).at(-1);
  return (await caches.match(scope + path, { cacheName, ignoreVary: true })) ?? fetched;
}

/** A page has named its release. Any other open page might still need an earlier one. */
async function dropEarlierReleases({ data: release, source }: WorkerEvent): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.some(({ id, url }) => id !== source.id && url.startsWith(scope))) return;
  if (!(await wholeReleases()).includes(CACHE_PREFIX + release)) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  const earlier = names.slice(0, names.indexOf(CACHE_PREFIX + release));
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

export {};
