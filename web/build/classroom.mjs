import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { PAGES, WORKERS } from "../src/site/pages.mjs";
import { bundle, ENGINE_FILE, integrity } from "./bundle.mjs";
import { escapeHtml, htmlDocument, sheetFor } from "./html.mjs";
import { manualSheets } from "./manual.mjs";
import { MEDIA_TYPES } from "./serve.mjs";

/**
 * The site as one HTML file that needs no server.
 * @param {string} licenses
 */
export async function classroomFile(licenses) {
  const icon = dataUrl("web/site/icon.svg");
  const styles = readFileSync(fromRoot("web/site/site.css"), "utf8");
  const script = await inlineScript({ "icon.svg": icon });
  const sheets = [
    ...PAGES.filter(({ needsHost }) => !needsHost).map((page) => ({ ...sheetFor(page), body: "" })),
    ...manualSheets({
      page: (name) => `?page=docs/${name}`,
      picture: (path) => dataUrl(`docs/${path}`),
    }),
    {
      name: "licenses",
      title: "Licences",
      body: `<main class="document"><h1>Licences</h1><pre tabindex="0">${escapeHtml(licenses)}</pre></main>`,
    },
  ];
  return htmlDocument({
    title: "Classroom",
    // Workers made from a Blob inherit this, and one of them runs the reader's plugins.
    policy:
      `default-src data: blob:; script-src '${integrity(script)}' 'unsafe-eval' blob:; ` +
      `style-src '${integrity(styles)}'; base-uri 'none'; form-action 'none'`,
    head: [
      `<link rel="icon" href="${icon}">`,
      `<style>${styles}</style>`,
      ...sheets.map(
        ({ name, title, body }) =>
          `<template data-page="${name}" data-title="${title}">${body}</template>`,
      ),
    ],
    body: `<noscript><p class="document">This file needs JavaScript.</p></noscript>
<script>${script}</script>`,
  });
}

/** @param {Record<string, string>} assets */
async function inlineScript(assets) {
  const workers = await Promise.all(
    Object.entries(WORKERS).map(async ([name, path]) => [name, await classicScript(path)]),
  );
  const constants = {
    PACKED_ENGINE: gzipSync(readFileSync(ENGINE_FILE)).toString("base64"),
    WORKER_SCRIPTS: Object.fromEntries(workers),
    ASSET_URLS: assets,
  };
  const script =
    Object.entries(constants)
      .map(([name, value]) => `const ${name}=${JSON.stringify(value)};`)
      .join("\n") + (await classicScript("site/classroom/main.ts"));
  // Both occur only in strings and patterns, and both would change how HTML reads the script.
  return script.replace(/<(?=!--|\/script)/gi, "\\x3C");
}

/**
 * Browsers load no modules from `file:`.
 * @param {string} path
 */
async function classicScript(path) {
  const { outputFiles } = await bundle({
    entryPoints: [`web/src/${path}`],
    conditions: ["schedscope-classroom"],
    define: { "import.meta.url": "location.href" },
    format: "iife",
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

/** @param {string} path */
function dataUrl(path) {
  return `data:${MEDIA_TYPES[extname(path)]};base64,${readFileSync(fromRoot(path), "base64")}`;
}
