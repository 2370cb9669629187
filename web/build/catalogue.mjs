import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

/** Writes `dist/catalogue/en.json`: every sentence of the core and of the TypeScript, by code. */
export function buildCatalogue() {
  const entries = ["core/catalogue", "web/src"].flatMap((folder) =>
    readdirSync(fromRoot(folder), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".txt"))
      .sort()
      .flatMap((file) => [
        ...readFileSync(fromRoot(folder, file), "utf8").matchAll(/^([\w.]+) = (.*)$/gm),
      ]),
  );
  const catalogue = Object.fromEntries(entries.map(([, code, sentence]) => [code, sentence]));
  mkdirSync(fromRoot("dist/catalogue"), { recursive: true });
  writeFileSync(fromRoot("dist/catalogue/en.json"), `${JSON.stringify(catalogue, null, 2)}\n`);
}
