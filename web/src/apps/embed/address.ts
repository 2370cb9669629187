/** Where a page is, unless the attribute says "none" or gives no address that a link may have. */
export function pageAddress(attribute = "none"): URL | undefined {
  if (attribute === "none") return undefined;
  try {
    const url = new URL(attribute, document.baseURI);
    return /^(https?|file):$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}
