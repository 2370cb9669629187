import type { Scenario } from "../../engine/scenario.ts";
import { naming, releaseOf } from "../store/release.ts";
import type { Store } from "../store/store.ts";
import { shownAt } from "../store/work.ts";
import { digestOf } from "./digest.ts";
import { encodeLink } from "./link.ts";

/** The fragment of a link to every branch, at the present position. */
export async function linkTo(store: Store): Promise<string> {
  const { run, state, place } = store;
  const branches = [];
  for (const one of shownAt(state, place).branches) {
    branches.push({ ...one, scenario: await withRelease(store, one.scenario) });
  }
  return encodeLink({ branches, branch: state.branch, digest: digestOf(run) });
}

export async function withRelease({ engine }: Store, scenario: Scenario): Promise<Scenario> {
  return naming(scenario, (await releaseOf(engine, scenario))?.name);
}
