import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { PAGES, WORKERS } from "../src/apps/site/pages.mjs";
import { bundle, ENGINE_FILE, integrity } from "./bundle.mjs";
import { releasesDefinition } from "./capabilities.mjs";
import { escapeHtml, htmlDocument, sheetFor } from "./html.mjs";
import { manualSheets } from "./manual.mjs";
import { passagesDefinition } from "./passages.mjs";
import { MEDIA_TYPES } from "./serve.mjs";
import { STYLES } from "./site-assets.mjs";

/**
 * The site as one HTML file that needs no server.
 * @param {string} licenses
 * @returns {Promise<{ classroom: string, playground: Map<string, string> }>} The file, and the same
 *   in parts for the embed's folder, whose host may forbid inline scripts and styles.
 */
export async function classroomFiles(licenses) {
  const icon = dataUrl("icon.svg", readFileSync(fromRoot("web/site/icon.svg")));
  const styles = await wholeStyles();
  const code = await wholeScript();
  /** @param {string} iconUrl */
  const scriptWith = (iconUrl) =>
    `const ASSET_URLS=${JSON.stringify({ "icon.svg": iconUrl })};\n${code}`;
  const script = scriptWith(icon);
  const templates = await pageTemplates(licenses);
  const noScript = `<noscript><p class="document">This file needs JavaScript.</p></noscript>`;
  const classroom = htmlDocument({
    title: "Classroom",
    policy: policyFor(`'${integrity(script)}'`, `'${integrity(styles)}'`, ""),
    head: [`<link rel="icon" href="${icon}">`, `<style>${styles}</style>`, ...templates],
    body: `${noScript}\n<script>${script}</script>`,
  });
  const page = htmlDocument({
    title: "Playground",
    policy: policyFor("'self'", "'self'", "'self'"),
    head: [
      `<link rel="icon" href="playground.svg">`,
      `<link rel="stylesheet" href="playground.css">`,
      ...templates,
    ],
    body: `${noScript}\n<script src="playground.js"></script>`,
  });
  const playground = new Map([
    ["playground.html", page],
    ["playground.js", scriptWith("playground.svg")],
    ["playground.css", styles],
    ["playground.svg", readFileSync(fromRoot("web/site/icon.svg"), "utf8")],
  ]);
  return { classroom, playground };
}

/**
 * Workers made from a Blob inherit this, and one of them runs the reader's plugins.
 * @param {string} scripts
 * @param {string} styles
 * @param {string} others
 */
function policyFor(scripts, styles, others) {
  return (
    `default-src ${`${others} data: blob:`.trim()}; script-src ${scripts} 'unsafe-eval' blob:; ` +
    `style-src ${styles}; base-uri 'none'; form-action 'none'`
  );
}

/** @param {string} licenses */
async function pageTemplates(licenses) {
  const sheets = [
    ...PAGES.filter(({ needsHost }) => !needsHost).map((page) => ({ ...sheetFor(page), body: "" })),
    ...(await manualSheets({ page: (name) => `?page=docs/${name}`, picture: dataUrl })),
    {
      name: "licenses",
      title: "Licences",
      body: `<main class="document"><h1>Licences</h1><pre tabindex="0">${escapeHtml(licenses)}</pre></main>`,
    },
  ];
  return sheets.map(
    ({ name, title, body }) =>
      `<template data-page="${name}" data-title="${title}">${body}</template>`,
  );
}

/** In a page it runs the site. As a Worker's script it runs the Worker of that name. */
async function wholeScript() {
  const workers = await Promise.all(
    Object.entries(WORKERS).map(
      async ([name, path]) => `${name}:function(){${await classicScript(path)}}`,
    ),
  );
  const script = `const PACKED_ENGINE="${gzipSync(readFileSync(ENGINE_FILE)).toString("base64")}";
const WORKER_SCRIPTS={${workers.join()}};
if(self.document){${await classicScript("apps/site/classroom/main.ts")}}else WORKER_SCRIPTS[self.name]();`;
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
    define: {
      "import.meta.url": "location.href",
      ...(await releasesDefinition()),
      ...passagesDefinition(),
    },
    format: "iife",
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

async function wholeStyles() {
  const { outputFiles } = await bundle({ entryPoints: [STYLES], minify: true, write: false });
  return outputFiles[0].text;
}

/**
 * @param {string} path
 * @param {string | Buffer} content
 */
function dataUrl(path, content) {
  return `data:${MEDIA_TYPES[extname(path)]};base64,${Buffer.from(content).toString("base64")}`;
}
