import { LocalTransport } from "../../engine/local-transport.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { Run } from "../../model/store/run.ts";
import { svgOfRun } from "../../views/render/svg.ts";

/** What `schedscope render --step` writes. */
export async function stillOf(scenario: Scenario, step: number): Promise<string> {
  const transport = new LocalTransport();
  try {
    return await svgOfRun(await Run.play(transport, scenario), { step });
  } finally {
    transport.close();
  }
}
