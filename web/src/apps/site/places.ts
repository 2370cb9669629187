// Where the site's parts are. Import it as `#site/places`: the classroom file has its own.
import type { WORKERS } from "./pages.mjs";

/** False in the classroom file, which has no files beside it. */
export const IS_HOSTED: boolean = true;

/** The name of this page, as `pageUrl` takes it. */
export function currentPage(): string {
  return document.documentElement.dataset.page ?? "index";
}

/** The full address of a page: `playground`, `docs/cli`. A fragment starts with `#`. */
export function pageUrl(page: string, fragment = ""): string {
  return assetUrl(`${page}.html`) + fragment;
}

/** The full address of a file in `dist/site`: `icon.svg`, `embed/schedscope.js`. */
export function assetUrl(path: string): string {
  return new URL(`../${path}`, import.meta.url).href;
}

export function licensesUrl(): string {
  return assetUrl("licenses.txt");
}

/** The link of the course that this copy of the site was made for. */
export function heldCourse(): string | undefined {
  return undefined;
}

/** The text of the classroom file. */
export async function classroomHtml(): Promise<string> {
  const response = await fetch(assetUrl("schedscope-classroom.html")).catch(() => undefined);
  if (response?.ok) return response.text();
  throw new Error("The offline page could not be fetched. Check your connection, and try again.");
}

export function startWorker(name: keyof typeof WORKERS): Worker {
  // Their names hold hashes, which are known only once this script is bundled.
  const scripts = JSON.parse(document.documentElement.dataset.workers!) as typeof WORKERS;
  return new Worker(assetUrl(scripts[name]), { type: "module" });
}
