// `schedscope.single.js`: everything in one classic script, the engine included.
import { RUNTIME_OFFER, scriptSettings } from "./script-tag.ts";
import { define } from "./scope.ts";

const load = () => import("./runtime.ts");

define({ load, playground: scriptSettings().playground });
document.currentScript?.dispatchEvent(new CustomEvent(RUNTIME_OFFER, { detail: load }));
