import { reasonsIn, sentence } from "../../base/reason.ts";
import { RefusalError } from "../../engine/client.ts";
import type { Source } from "../../input/read.ts";
import type { Outcome } from "../../model/store/store.ts";
import { isPlain } from "../../input/plain.ts";
import { placeRefusal, read } from "../../model/reading/reader.ts";
import type { Session } from "./session.ts";
import { labelForApplying } from "../../model/actions/commands.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/**
 * Adds the sources' objects to the cluster, or starts a new one from them; a scenario always
 * starts anew. Rejects with the cause and its place, having changed nothing.
 */
export async function importSources(
  { store, player, notify, openLarge }: Session,
  sources: Source[],
  mode: "add" | "replace",
  signal?: AbortSignal,
): Promise<Outcome> {
  const input = await read(sources, openLarge !== undefined);
  signal?.throwIfAborted();
  const { warnings } = input;
  let adds = false;
  let outcome: Outcome = "applied";
  try {
    if ("packed" in input) {
      await openLarge?.(input.packed, signal);
      if (mode === "add") warnings.unshift(sentence(reason("Workbench.OnItsOwn")));
    } else {
      const { scenario } = input;
      const { cluster = [], scheduler } = scenario;
      adds = isPlain(scenario) && mode === "add" && Array.isArray(cluster);
      if (adds) {
        const steps = [cluster.length ? { apply: cluster } : {}];
        const label = cluster.length
          ? labelForApplying(cluster.length)
          : "Apply a scheduler configuration";
        outcome = await player.act({ label, steps }, scheduler && { scheduler });
      } else {
        player.pause();
        outcome = await store.open(scenario, "Load YAML");
        if (outcome === "applied" && !scenario.steps?.length) await player.playFromStart();
      }
    }
  } catch (error) {
    if (!(error instanceof RefusalError)) throw error;
    const { message, path } = error;
    const applied = adds && path[0] === "steps" && path[2] === "apply";
    throw await placeRefusal(sources, {
      message,
      path: applied ? ["cluster", ...path.slice(3)] : path,
    });
  }
  notify(warnings);
  return outcome;
}
