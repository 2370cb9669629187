import type { Catalogue } from "../../base/reason.ts";
import type { EngineClient } from "../../engine/client.ts";
import { startEngine } from "../../engine/loader.ts";

/** An engine for one call of the library. Close it, and its memory goes. */
export async function engineFor(allowCode: boolean, catalogue?: Catalogue): Promise<EngineClient> {
  const engine = await startEngine();
  if (allowCode) {
    const { javaScriptHost } = await import("../../engine/plugins/host.ts");
    engine.setPluginHost(javaScriptHost(() => true, { catalogue }));
  }
  if (catalogue) engine.setCatalogue(catalogue);
  return engine;
}
