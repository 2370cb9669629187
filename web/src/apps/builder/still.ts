import { LocalTransport } from "../../engine/local-transport.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { Consent } from "../../model/store/consent.ts";
import { Run } from "../../model/store/run.ts";
import { type FigureOptions, svgOfRun } from "../../views/render/svg.ts";

/** What `schedscope render` draws of a scenario that a figure is showing. */
export async function stillOf(shown: Scenario, options: FigureOptions): Promise<string> {
  const engine = new LocalTransport();
  const consent = new Consent();
  // A figure shows a scenario only once its code has had consent.
  consent.ask = () => Promise.resolve(true);
  try {
    return await svgOfRun(await Run.play(engine, shown, { consent }), options);
  } finally {
    engine.close();
  }
}
