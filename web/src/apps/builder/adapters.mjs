/**
 * Each generator's adapter, within its folder of `examples/embedding`. The site has a copy in the
 * same place under `adapters`.
 * @type {Record<string, string | undefined>}
 */
export const ADAPTERS = {
  mkdocs: "schedscope.py",
  sphinx: "schedscope.py",
  hugo: "layouts/_markup/render-codeblock-schedscope.html",
  mdbook: "schedscope-mdbook.js",
  docusaurus: "remark-schedscope.mjs",
};
