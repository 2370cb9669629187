import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

/** The files whose sentences a figure shows, and so that each language has to translate. */
const OF_FIGURES = [
  /^core\/catalogue\/(base|plugins\w*|scheduler|trace|controllers\w*|kubelet|autoscaler|gangs|admission|external)\.txt/,
  /^web\/src\/(views|apps\/embed|model\/narration)\//,
  /^web\/src\/model\/(actions\/forms|store\/release-words)\.txt/,
];
/** The same, for single codes of other files. */
const ALSO = /^(Control\.(Change|Refused)|Step\.WatchMissesDelete)$/;
/** In those files: what is wrong with the author's input, and what only the command line says. */
const NOT_SHOWN = [
  /^(Input|NodeGroup|PodGroup|NotModelled|Summary)\./,
  /^Autoscaler\.(Unknown|Negative|Memory|Threshold|TimeToo|Scan)/,
  /^Zone\.(Unknown|NoZones|NotLost)|^GroupUpgrade\.(NoRoom|UnderWay|Foreign)/,
  /^Still\.(NoSuch|PodNotIn|Messages|Clauses)|^Figure\.Unknown/,
];

/** Writes `dist/catalogue`, which docs/reasons.md describes. */
export function buildCatalogue() {
  const $comment = "Model-translated from figure.json. No native speaker has reviewed it.";
  const translated = Object.entries(translations()).map(([lang, all]) => [
    lang,
    { $comment, ...all },
  ]);
  const files = [["en", english()], ["figure", englishOfFigures()], ...translated];
  mkdirSync(fromRoot("dist/catalogue"), { recursive: true });
  for (const [name, all] of files)
    writeFileSync(fromRoot(`dist/catalogue/${name}.json`), `${JSON.stringify(all, null, 2)}\n`);
}

/** Every sentence of the core and of the TypeScript, by code. */
export function english() {
  return Object.fromEntries(englishFiles().flatMap(entriesOf));
}

export function englishOfFigures() {
  const isShown = (/** @type {string} */ file, /** @type {string} */ code) =>
    ALSO.test(code) ||
    (OF_FIGURES.some((files) => files.test(file)) && !NOT_SHOWN.some((codes) => codes.test(code)));
  return Object.fromEntries(
    englishFiles().flatMap((file) => entriesOf(file).filter(([code]) => isShown(file, code))),
  );
}

/** The catalogues of `web/languages`, by their tags. */
export function translations() {
  return Object.fromEntries(
    filesIn("web/languages").map((file) => [
      file.replace(/.*\/|\.txt$/g, ""),
      Object.fromEntries(entriesOf(file)),
    ]),
  );
}

function englishFiles() {
  return ["core/catalogue", "web/src"].flatMap(filesIn);
}

/** @param {string} folder */
function filesIn(folder) {
  return readdirSync(fromRoot(folder), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".txt"))
    .sort()
    .map((file) => `${folder}/${file.replaceAll("\\", "/")}`);
}

/** @param {string} file */
function entriesOf(file) {
  const lines = readFileSync(fromRoot(file), "utf8").matchAll(/^([\w.]+) = (.*)$/gm);
  return [...lines].map(([, code, sentence]) => [code, sentence]);
}
