import { zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { cp, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { ADAPTERS } from "../src/apps/builder/adapters.mjs";
import { PAGES } from "../src/apps/site/pages.mjs";
import { bundle, integrity, VERSION } from "./bundle.mjs";
import { classroomFiles } from "./classroom.mjs";
import { escapeHtml, htmlDocument, sheetFor } from "./html.mjs";
import { licenseText } from "./licenses.mjs";
import { manualSheets } from "./manual.mjs";
import { bundleAssets } from "./site-assets.mjs";

const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'";

/** Writes `dist/site`. It takes the embed and the schemas from `dist`, so build those first. */
export async function buildSite() {
  const site = fromRoot("dist/site");
  const files = await releaseFiles(VERSION);
  const { classroom, playground } = await classroomFiles(String(files.get("licenses.txt")));
  files.set("schedscope-classroom.html", classroom);
  // Wherever the embed is copied, "Open in playground" has somewhere to lead.
  for (const [name, content] of playground) await writeFile(fromRoot("dist/embed", name), content);
  for (const [generator, adapter] of Object.entries(ADAPTERS)) {
    const path = `${generator}/${adapter}`;
    files.set(`adapters/${path}`, readFileSync(fromRoot("examples/embedding", path)));
  }
  files.set("schedscope-embed.zip", await zippedEmbed());
  await writeFiles(site, files);
  for (const folder of await readdir(fromRoot("dist"))) {
    if (!["embed", "schema"].includes(folder)) continue;
    await cp(fromRoot("dist", folder), join(site, folder), { recursive: true });
  }
}

/** The embed's folder as one download, for the builder. */
async function zippedEmbed() {
  const names = await readdir(fromRoot("dist/embed"));
  const files = names.map((name) => [`embed/${name}`, readFileSync(fromRoot("dist/embed", name))]);
  // A fixed date gives the same bytes in every build.
  return zipSync(Object.fromEntries(files), { mtime: "2026-01-01T12:00" });
}

/**
 * What a browser keeps for use offline, and the service worker that keeps it.
 * @param {string} version
 */
export async function releaseFiles(version) {
  const assets = await bundleAssets(version);
  /** @type {Map<string, string | Uint8Array>} */
  const files = new Map(assets.files);
  files.set("icon.svg", readFileSync(fromRoot("web/site/icon.svg")));
  files.set("licenses.txt", licenseText(assets.metafile));
  const manual = await manualSheets({
    page: (name) => `${name}.html`,
    picture(path, content) {
      files.set(`docs/${path}`, content);
      return path;
    },
  });
  const sheets = [...PAGES.map(sheetFor), ...manual];
  const everything = JSON.stringify([sheets, [...files.values()].map(integrity)]);
  const release = integrity(everything)
    .replace(/^sha256|\W/g, "")
    .slice(0, 12);
  for (const sheet of sheets) files.set(`${sheet.name}.html`, pageHtml(sheet, assets, release));
  return files.set("service-worker.js", await serviceWorker(files, release));
}

/**
 * @param {import("./html.mjs").Sheet} sheet
 * @param {Awaited<ReturnType<typeof bundleAssets>>} assets
 * @param {string} release
 */
function pageHtml({ name, title, description, body }, assets, release) {
  const root = "../".repeat(name.split("/").length - 1);
  const scripts = assets.neededBy(PAGES.find((page) => page.name === name));
  return htmlDocument({
    title,
    policy: POLICY,
    data: { page: name, release, workers: JSON.stringify(assets.workers) },
    head: [
      ...(description ? [`<meta name="description" content="${escapeHtml(description)}">`] : []),
      `<link rel="icon" href="${root}icon.svg">`,
      `<link rel="stylesheet" href="${root}${assets.styles}">`,
      ...scripts.map((script) => `<link rel="modulepreload" href="${root}${script}">`),
      `<script type="module" src="${root}${assets.script}"></script>`,
    ],
    body,
  });
}

/**
 * @param {Map<string, string | Uint8Array>} files
 * @param {string} release
 */
async function serviceWorker(files, release) {
  const hashes = Object.fromEntries([...files].map(([path, bytes]) => [path, integrity(bytes)]));
  const { outputFiles } = await bundle({
    entryPoints: ["web/src/apps/site/service-worker.ts"],
    define: { RELEASE: JSON.stringify(release), FILES: JSON.stringify(hashes) },
    format: "iife",
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * Replaces a folder's content.
 * @param {string} folder
 * @param {Map<string, string | Uint8Array>} files
 */
export async function writeFiles(folder, files) {
  await rm(folder, { recursive: true, force: true });
  for (const [path, content] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}
