// `node --import ./tests/support/typescript.mjs` lets a test import the TypeScript source.
import { register } from "node:module";

register("./typescript-hooks.mjs", import.meta.url);
