import { RefusalError } from "../../engine/client.ts";
import type { Source } from "../../input/read.ts";
import { count } from "../../model/narration/phrases.ts";
import { ShownElsewhere } from "../../model/store/budget.ts";
import { isPlain } from "../../model/reading/plain.ts";
import { placeRefusal, read } from "../../model/reading/reader.ts";
import type { Session } from "./session.ts";

const ON_ITS_OWN =
  "This is a large cluster, so it is shown on its own, without the objects that were open.";

/**
 * Adds the sources' objects to the cluster, or starts a new one from them; a scenario always
 * starts anew. Rejects with the cause and its place, having changed nothing.
 */
export async function importSources(
  { store, player, notify, openLarge }: Session,
  sources: Source[],
  mode: "add" | "replace",
  signal?: AbortSignal,
): Promise<void> {
  const { kubernetes, featureGates } = store.scenario;
  const release = { kubernetes, featureGates };
  const input = await read(sources, openLarge && release);
  signal?.throwIfAborted();
  const { warnings } = input;
  let adds = false;
  try {
    if ("packed" in input) {
      await openLarge?.(input.packed, signal);
      if (mode === "add") warnings.unshift(ON_ITS_OWN);
    } else {
      const { scenario } = input;
      const { cluster = [], scheduler } = scenario;
      adds = isPlain(scenario) && mode === "add" && Array.isArray(cluster);
      if (adds) {
        const steps = [cluster.length ? { apply: cluster } : {}];
        const what = cluster.length ? count(cluster.length, "object") : "a scheduler configuration";
        await player.act({ label: `Apply ${what}`, steps }, scheduler && { scheduler });
      } else {
        player.pause();
        await store.open({ ...scenario, ...(isPlain(scenario) && release) }, "Load YAML");
        if (!scenario.steps?.length) await player.playFromStart();
      }
    }
  } catch (error) {
    if (error instanceof ShownElsewhere) notify(warnings);
    if (!(error instanceof RefusalError)) throw error;
    const { message, path } = error;
    const applied = adds && path[0] === "steps" && path[2] === "apply";
    throw await placeRefusal(sources, {
      message,
      path: applied ? ["cluster", ...path.slice(3)] : path,
    });
  }
  notify(warnings);
}
