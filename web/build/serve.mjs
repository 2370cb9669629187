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

/**
 * Serves a folder on loopback, as a static host would.
 * @param {string} folder An absolute path.
 * @param {{ port?: number, base?: string, headers?: Record<string, string> }} [options]
 *   Port 0 picks a free one. `base` is the sub-path, with a slash at both ends.
 * @returns {Promise<{ url: string, close: () => Promise<void> }>}
 */
export async function serve(folder, { port = 0, base = "/", headers = {} } = {}) {
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url ?? "/", "http://localhost");
      const file = fileFor(folder, base, pathname);
      const body = await readFile(file);
      const type = MEDIA_TYPES[extname(file)] ?? "application/octet-stream";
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
