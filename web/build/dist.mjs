import { writeFile } from "node:fs/promises";
import { progress } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { ensureEngines } from "./engine.mjs";
import { licenseText } from "./licenses.mjs";

// Each part is imported when it is asked for: loading TypeScript alone takes a second.
const PARTS = {
  async library() {
    await ensureEngines(["library"]);
    progress("Writing the library and the command line to dist/lib");
    await (await import("./library.mjs")).buildLibrary();
  },
  types: async () => (await import("./types.mjs")).buildTypes(),
  async schemas() {
    await ensureEngines(["library"]);
    await (await import("./schemas.mjs")).buildSchemas();
  },
  async embed() {
    await ensureEngines(["embed"]);
    progress("Writing the element to dist/embed");
    const embed = await (await import("./embed.mjs")).buildEmbed();
    // The embed is copied to other sites as a folder, so it needs the licences too.
    await writeFile(fromRoot("dist/embed/licenses.txt"), licenseText(embed));
  },
  async site() {
    await ensureEngines(["library"]);
    progress("Writing the site to dist/site");
    await (await import("./site.mjs")).buildSite();
  },
};

/**
 * Writes parts of `dist`, with the engines that they hold. The site needs the embed and the schemas.
 * @param {string[]} [wanted]
 */
export async function buildDist(wanted = Object.keys(PARTS)) {
  for (const [name, build] of Object.entries(PARTS)) {
    if (wanted.includes(name)) await build();
  }
}
