import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "./serve.mjs";
import { buildSite } from "./site.mjs";

await buildSite();
const { url } = await serve(fromRoot("dist/site"), { port: Number(process.env.PORT ?? 8080) });
console.log(url);
