import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

const TSCONFIG = readFileSync(fromRoot("tsconfig.json"), "utf8");
const CACHE = fromRoot("build/cache/typescript");

export async function load(url, context, nextLoad) {
  if (!/\.(ts|txt|yaml)$/.test(url)) return nextLoad(url, context);
  const text = readFileSync(new URL(url), "utf8");
  const source = url.endsWith(".ts")
    ? await withoutTypes(text, url)
    : `export default ${JSON.stringify(text)}`;
  return { format: "module", source, shortCircuit: true };
}

/** Each test file is a process of its own, so what one has compiled is kept for the others. */
async function withoutTypes(text, url) {
  const file = `${CACHE}/${createHash("sha1")
    .update(TSCONFIG + url + text)
    .digest("hex")}.js`;
  if (existsSync(file)) return readFileSync(file, "utf8");
  const { transform } = await import("esbuild");
  const options = { loader: "ts", sourcefile: url, sourcemap: "inline", tsconfigRaw: TSCONFIG };
  const { code } = await transform(text, options);
  mkdirSync(CACHE, { recursive: true });
  // Renamed into place, so that no other process reads half of it.
  writeFileSync(`${file}.${process.pid}`, code);
  renameSync(`${file}.${process.pid}`, file);
  return code;
}
