/** The single file fires this at its own tag, for `schedscope.js` if that has fetched it. */
export const RUNTIME_OFFER = "schedscope-runtime";

/** What the running classic script's tag says. */
export function scriptSettings() {
  const script = document.currentScript as HTMLScriptElement | null;
  const { assets, playground } = script?.dataset ?? {};
  // A single-page site changes its base address as the reader goes on.
  const absolute = (url: string) => new URL(url, document.baseURI).href;
  return {
    base: absolute(assets?.replace(/\/?$/, "/") ?? script?.src ?? ""),
    playground: playground && playground !== "none" ? absolute(playground) : playground,
  };
}
