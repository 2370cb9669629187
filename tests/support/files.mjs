import { existsSync, readdirSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

/** The files below a folder whose names match, sorted, as paths from the repository's root. */
export function filesUnder(folder, pattern) {
  if (!existsSync(fromRoot(folder))) return [];
  return readdirSync(fromRoot(folder), { withFileTypes: true })
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (!entry.isDirectory()) return pattern.test(entry.name) ? [path] : [];
      return entry.name === "node_modules" ? [] : filesUnder(path, pattern);
    })
    .sort();
}
