import { writeFile } from "node:fs/promises";
import { progress } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { buildEmbed } from "./embed.mjs";
import { buildLibrary } from "./library.mjs";
import { licenseText } from "./licenses.mjs";
import { buildSchemas } from "./schemas.mjs";
import { buildSite } from "./site.mjs";
import { buildTypes } from "./types.mjs";

/** Writes all of `dist` from an engine that is already built. */
export async function buildDist() {
  progress("Writing the library and the command line to dist/lib");
  await buildLibrary();
  buildTypes();
  await buildSchemas();
  progress("Writing the element to dist/embed");
  const embed = await buildEmbed();
  // The embed is copied to other sites as a folder, so it needs the licences too.
  await writeFile(fromRoot("dist/embed/licenses.txt"), licenseText(embed));
  progress("Writing the site to dist/site");
  await buildSite();
}
