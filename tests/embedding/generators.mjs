// Installs the site generators, and builds examples/embedding with them.
import { existsSync } from "node:fs";
import { cp, mkdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withCacheLock } from "../../wasm/toolchain/cache-lock.mjs";
import { capture, findProgram, progress, run, SetupError } from "../../wasm/toolchain/commands.mjs";
import { ensurePrefix } from "../../wasm/toolchain/conda.mjs";
import { fromCache, fromRoot } from "../../wasm/toolchain/paths.mjs";

const GENERATORS = {
  name: "generators",
  about: "MkDocs Material, Sphinx, Hugo and mdBook",
  packages: ["mkdocs-material=9.7", "sphinx=8", "furo", "hugo", "mdbook=0.5"],
  programs: ["mkdocs", "sphinx-build", "hugo", "mdbook"],
};

/** Where each keeps static files, and the command that writes its site to `out`. */
const SITES = {
  plain: { assets: "." },
  mkdocs: { assets: "docs", command: (out) => ["mkdocs", "build", "--strict", "-d", out] },
  sphinx: { assets: "_static", command: (out) => ["sphinx-build", "-qW", ".", out] },
  hugo: { assets: "static", command: (out, url) => ["hugo", "-d", out, "-b", url] },
  mdbook: { assets: "src", command: (out) => ["mdbook", "build", "-d", out] },
  docusaurus: {
    assets: "static",
    command: (out) => ["docusaurus", "build", "--no-minify", "--out-dir", out],
  },
};

export const siteFolder = (name) => fromRoot("build/embedding", name, "site");

/** `url` is where the site will be served. `edit` may change its sources first. */
export async function buildExample(name, url, edit) {
  const { assets, command } = SITES[name];
  const source = command ? fromRoot("build/embedding", name, "source") : siteFolder(name);
  await rm(fromRoot("build/embedding", name), { recursive: true, force: true });
  await cp(fromRoot("examples/embedding", name), source, { recursive: true });
  await cp(fromRoot("dist/embed"), join(source, assets, "embed"), { recursive: true });
  const cwd = join(source, assets, "scenarios");
  await cp(fromRoot("examples/embedding/scenarios"), cwd, { recursive: true });
  const render = ["render", "nodes.yaml", "pod.yaml", "-o", "requests.svg"];
  await run(process.execPath, [fromRoot("dist/lib/cli.js"), ...render], { cwd });
  await edit(source);
  if (!command) return;

  const [program, ...args] = command(siteFolder(name), url);
  const path = name === "docusaurus" ? await docusaurusFor(source) : await generator(program);
  // Clones share Docusaurus's packages, and a build cache among them would mix their sites.
  const settings = { NO_UPDATE_NOTIFIER: "1", DOCUSAURUS_NO_PERSISTENT_CACHE: "true" };
  const env = { ...process.env, ...settings, SITE_URL: url };
  const { ok, output } = await capture(path, args, { cwd: source, env });
  if (!ok) throw new SetupError(`${program} failed:\n${output}`);
}

async function generator(program) {
  const conda = findProgram("micromamba", "mamba", "conda");
  if (conda) return join(await ensurePrefix(conda, GENERATORS), "bin", program);
  const own = findProgram(program);
  if (own) return own;
  throw new SetupError(`Put ${program} on PATH, or micromamba, mamba or conda to install it.`);
}

/** Its thousand packages stay in the cache folder, apart from the project's. */
async function docusaurusFor(source) {
  const folder = fromCache("docusaurus");
  const lock = await readFile(join(source, "package-lock.json"), "utf8");
  const stamp = join(folder, "installed-from.json");
  await withCacheLock(async () => {
    if (existsSync(stamp) && (await readFile(stamp, "utf8")) === lock) return;
    progress(`Installing Docusaurus into ${folder}`);
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder);
    for (const file of ["package.json", "package-lock.json"]) {
      await cp(join(source, file), join(folder, file));
    }
    await run("npm", ["ci", "--ignore-scripts", "--no-audit", "--loglevel=error"], { cwd: folder });
    await writeFile(stamp, lock);
  });
  await symlink(join(folder, "node_modules"), join(source, "node_modules"));
  return join(source, "node_modules/.bin/docusaurus");
}
