import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";

/** @type {Record<string, string>} */
export const MEDIA_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
  ".woff2": "font/woff2",
  ".yaml": "text/yaml; charset=utf-8",
  ".zip": "application/zip",
};

/** Asks each second whether there is a newer build than the page's own. */
const RELOAD_SCRIPT = `{
  const own = document.currentScript.dataset.build;
  const latest = () => fetch("/latest-build").then((reply) => reply.text(), () => own);
  setInterval(async () => (await latest()) === own || location.reload(), 1000);
}`;

/**
 * Serves a folder on loopback, as a static host would.
 * @param {string} folder An absolute path.
 * @param {object} [options]
 * @param {number} [options.port] 0 picks a free one.
 * @param {string} [options.base] The sub-path, with a slash at both ends.
 * @param {Record<string, string>} [options.headers]
 * @param {boolean} [options.reloads] Pages get a script that makes them obey `reloadPages`.
 * @returns {Promise<{ url: string, reloadPages: () => void, close: () => Promise<void> }>}
 */
export async function serve(folder, { port = 0, base = "/", headers = {}, reloads = false } = {}) {
  let build = randomUUID();

  /** @param {string} pathname */
  async function contentOf(pathname) {
    if (reloads && pathname === "/reload.js") return { extension: ".js", body: RELOAD_SCRIPT };
    if (reloads && pathname === "/latest-build") return { extension: ".txt", body: build };
    const file = fileFor(folder, base, pathname);
    const [extension, body] = [extname(file), await readFile(file)];
    if (!reloads || extension !== ".html") return { extension, body };
    return { extension, body: `${body}<script src="/reload.js" data-build="${build}"></script>` };
  }

  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url ?? "/", "http://localhost");
      const { extension, body } = await contentOf(pathname);
      const type = MEDIA_TYPES[extension] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache", ...headers });
      response.end(body);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
    }
  });
  await new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => resolve(undefined));
  });
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${base}`,
    reloadPages: () => void (build = randomUUID()),
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

/**
 * @param {string} folder
 * @param {string} base
 * @param {string} pathname
 */
function fileFor(folder, base, pathname) {
  const page = pathname.endsWith("/") ? `${pathname}index.html` : pathname;
  const file = join(folder, decodeURIComponent(page.slice(base.length)));
  if (!page.startsWith(base) || !file.startsWith(join(folder, sep))) throw new Error("outside");
  return file;
}
