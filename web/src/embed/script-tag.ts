/** The single file fires this at its own tag, for `schedscope.js` if that has fetched it. */
export const RUNTIME_OFFER = "schedscope-runtime";

/** What the running classic script's tag says. */
export function scriptSettings() {
  const script = document.currentScript as HTMLScriptElement | null;
  const absolute = (url: string | undefined) => url && new URL(url, document.baseURI).href;
  const folder = absolute(script?.dataset.assets?.replace(/(?<!\/)$/, "/"));
  const assets = folder || script?.src.replace(/[^/]*([?#].*)?$/, "") || document.baseURI;
  const namedPlayground = absolute(script?.dataset.playground);
  return { assets, namedPlayground, playground: namedPlayground };
}
