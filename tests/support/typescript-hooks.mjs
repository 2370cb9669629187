import { readFile } from "node:fs/promises";

export async function load(url, context, nextLoad) {
  if (url.endsWith(".txt")) {
    const source = `export default ${JSON.stringify(await readFile(new URL(url), "utf8"))}`;
    return { format: "module", source, shortCircuit: true };
  }
  if (!url.endsWith(".ts")) return nextLoad(url, context);
  const { transform } = await import("esbuild");
  const { code } = await transform(await readFile(new URL(url), "utf8"), {
    loader: "ts",
    sourcefile: url,
    sourcemap: "inline",
    tsconfigRaw: await readFile(new URL("../../tsconfig.json", import.meta.url), "utf8"),
  });
  return { format: "module", source: code, shortCircuit: true };
}
