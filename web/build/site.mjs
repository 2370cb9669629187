import { cp, rm, writeFile } from "node:fs/promises";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { PAGES, WORKERS } from "../src/site/pages.mjs";
import { bundle } from "./bundle.mjs";
import { renderDocuments } from "./documents.mjs";
import { htmlPage } from "./html.mjs";

/** Writes `dist/site`. */
export async function buildSite() {
  const site = fromRoot("dist/site");
  await rm(site, { recursive: true, force: true });
  await cp(fromRoot("web/site"), site, { recursive: true });
  await renderDocuments(fromRoot("docs"), fromRoot("dist/site/docs"));
  for (const page of PAGES) {
    const body = `<noscript><p class="document">${page.description} It needs JavaScript.</p></noscript>`;
    await writeFile(fromRoot("dist/site", `${page.name}.html`), htmlPage(page, body));
  }
  const workers = Object.entries(WORKERS).map(([name, path]) => [
    `${name}-worker`,
    `web/src/${path}`,
  ]);
  await bundle({
    entryPoints: { main: "web/src/site/main.ts", ...Object.fromEntries(workers) },
    outdir: fromRoot("dist/site/assets"),
    splitting: true,
    minify: true,
  });
}
