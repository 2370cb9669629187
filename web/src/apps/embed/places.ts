// `#site/places` in the embed, whose only site is the one that its playground is part of.
import { pageAddress } from "./address.ts";

let playground: URL | undefined;

export function findManualBeside(attribute?: string): void {
  playground = pageAddress(attribute) ?? playground;
}

export function pageUrl(page: string): string {
  if (!playground) return "about:blank";
  const inOneFile = playground.searchParams.has("page");
  return new URL(inOneFile ? `?page=${page}` : `${page}.html`, playground).href;
}

export function startWorker(): never {
  throw new Error("an embedded figure has no Worker");
}
