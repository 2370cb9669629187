// npm runs `prepare` when another project installs this one from git or from a folder, which needs
// a build. It also runs it after `npm ci` in a checkout, which must stay quick.
import { realpathSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

const project = process.env.npm_config_local_prefix;
if (project && realpathSync(project) !== fromRoot()) await import("./build.mjs");
