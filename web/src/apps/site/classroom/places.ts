// `#site/places` for the classroom file, in which the query names the page.
import type { WORKERS } from "../pages.mjs";

declare const ASSET_URLS: Record<string, string>;
declare const PACKED_ENGINE: string;
declare const WORKER_SCRIPTS: Record<keyof typeof WORKERS, () => void>;

export const IS_HOSTED = false;

export function currentPage(): string {
  return new URLSearchParams(location.search).get("page") ?? (heldCourse() ? "lessons" : "index");
}

export function pageUrl(page: string, fragment = ""): string {
  return new URL(`?page=${page}`, location.href).href + fragment;
}

export function assetUrl(path: string): string {
  if (!(path in ASSET_URLS)) throw new Error(`the classroom file does not hold ${path}`);
  return ASSET_URLS[path];
}

export function licensesUrl(): string {
  return pageUrl("licenses");
}

/** Empty where the script is inline. */
const ownUrl = (document.currentScript as HTMLScriptElement).src;
/** Taken before any page is drawn, since a browser lets no file read itself. */
const asLoaded = document.documentElement.cloneNode(true) as HTMLElement;

export function heldCourse(): string | undefined {
  return document.querySelector<HTMLMetaElement>("meta[name=schedscope-course]")?.content;
}

export function classroomHtml(): Promise<string> {
  return ownUrl
    ? Promise.reject(new Error("This copy cannot make an offline page. Use the whole site."))
    : Promise.resolve(`<!doctype html>\n${asLoaded.outerHTML}\n`);
}

const scriptUrls: Partial<typeof WORKERS> = {};

export function startWorker(name: keyof typeof WORKERS): Worker {
  // A host's content policy may forbid a Blob, and `file:` allows nothing else.
  if (ownUrl.startsWith("http")) return new Worker(ownUrl, { name });
  const parts = [`const PACKED_ENGINE="${PACKED_ENGINE}";(${String(WORKER_SCRIPTS[name])})()`];
  scriptUrls[name] ??= URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  return new Worker(scriptUrls[name]);
}
