// `#site/places` in the embed, whose only site is the one that its playground is part of.
let playground: URL | null = null;

export function findManualBeside(address = "none"): void {
  if (address !== "none") playground = URL.parse(address, document.baseURI);
}

export function pageUrl(page: string): string {
  if (!playground || !/^(https?|file):$/.test(playground.protocol)) return "about:blank";
  const inOneFile = playground.searchParams.has("page");
  return new URL(inOneFile ? `?page=${page}` : `${page}.html`, playground).href;
}

export function startWorker(): never {
  throw new Error("an embedded figure has no Worker");
}
