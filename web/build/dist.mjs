import { progress } from "../../wasm/toolchain/commands.mjs";
import { buildEmbed } from "./embed.mjs";
import { buildLibrary } from "./library.mjs";
import { buildSite } from "./site.mjs";

/** Writes all of `dist` from an engine that is already built. */
export async function buildDist() {
  progress("Writing the library and the command line to dist/lib");
  await buildLibrary();
  progress("Writing the element to dist/embed");
  await buildEmbed();
  progress("Writing the site to dist/site");
  await buildSite();
}
