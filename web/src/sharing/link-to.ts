import type { Scenario } from "../engine/scenario.ts";
import { lanesOf } from "../playground/lanes.ts";
import type { Store } from "../store/store.ts";
import { digestOf } from "./digest.ts";
import { encodeLink } from "./link.ts";

/** The fragment of a link to every branch, at the present position. */
export async function linkTo(store: Store): Promise<string> {
  const { run, state } = store;
  const pin = await releasePin(store);
  const branches = state.branches.map(({ name, scenario }) => ({ name, scenario: pin(scenario) }));
  const { branch, position } = state;
  return encodeLink({ branches, branch, beat: position.beat, digest: digestOf(run) });
}

/** Names the release, so that a later default does not change what is shared. */
export async function releasePin({ engine }: Store): Promise<(scenario: Scenario) => Scenario> {
  const [{ kubernetes }] = lanesOf(await engine.request("capabilities", {}));
  return (scenario) => ({ ...scenario, kubernetes: scenario.kubernetes ?? kubernetes });
}
