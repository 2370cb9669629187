// `schedscope.js`: the element alone. The rest is fetched from beside it when one is seen.
import { RUNTIME_OFFER, scriptSettings } from "./script-tag.ts";
import { define, type Runtime } from "./scope.ts";

const { base, playground } = scriptSettings();
const asset = (name: string) => new URL(name, base).href;
const nonce = document.currentScript?.nonce;
let loading: Promise<Runtime> | undefined;

define({
  load: () => (loading ??= load()),
  playground: playground ?? asset("playground.html?page=playground"),
});

async function load(): Promise<Runtime> {
  try {
    return (await import(asset("runtime.js"))) as Runtime;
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
      reject(
        new Error(`cannot load the files in ${asset(".")}; copy the whole embed folder there`),
      );
    };
    Object.assign(script, { nonce, src: asset("schedscope.single.js") });
    document.head.append(script);
  }).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
}
