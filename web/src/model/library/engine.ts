import type { Catalogue } from "../../base/reason.ts";
import type { EngineClient } from "../../engine/client.ts";
import { retireEngine, startEngine } from "../../engine/loader.ts";

/** Lets `use` have an engine of its own. Only one that has not failed leaves its memory to the next. */
export async function withEngine<Result>(
  allowCode: boolean,
  catalogue: Catalogue | undefined,
  use: (engine: EngineClient) => Result | Promise<Result>,
): Promise<Result> {
  const engine = await startEngine();
  try {
    if (allowCode) {
      const { javaScriptHost } = await import("../../engine/plugins/host.ts");
      engine.setPluginHost(javaScriptHost(() => true, { catalogue }));
    }
    if (catalogue) engine.setCatalogue(catalogue);
    const result = await use(engine);
    retireEngine(engine);
    return result;
  } finally {
    engine.close();
  }
}
