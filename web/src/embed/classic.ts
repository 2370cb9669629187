// `schedscope.js`: the element alone. The rest is fetched from beside it when one is seen.
import { RUNTIME_OFFER, scriptSettings } from "./script-tag.ts";
import { define, type Runtime } from "./scope.ts";

const { assets, playground } = scriptSettings();
const nonce = document.currentScript?.nonce;
let loading: Promise<Runtime> | undefined;

define({ load: () => (loading ??= load()), playground });

async function load(): Promise<Runtime> {
  try {
    return (await import(new URL("runtime.js", assets).href)) as Runtime;
  } catch {
    return fromSingleFile();
  }
}

/** Modules are refused on file://, and from another origin without CORS. Classic scripts are not. */
function fromSingleFile(): Promise<Runtime> {
  const script = document.createElement("script");
  return new Promise<Runtime>((resolve, reject) => {
    script.addEventListener(RUNTIME_OFFER, (offer) =>
      resolve((offer as CustomEvent<() => Promise<Runtime>>).detail()),
    );
    script.onload = script.onerror = () => {
      script.remove();
      reject(new Error(`cannot load the files in ${assets}; copy the whole embed folder there`));
    };
    Object.assign(script, { nonce, src: new URL("schedscope.single.js", assets).href });
    document.head.append(script);
  }).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
}
