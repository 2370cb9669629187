import { RefusalError } from "../engine/client.ts";
import type { Scenario } from "../engine/scenario.ts";
import type { Source } from "../input/read.ts";
import { count } from "../narration/phrases.ts";
import { placeRefusal, read } from "./reader.ts";
import type { Session } from "./session.ts";

/**
 * Adds the sources' objects to the cluster, or starts a new one from them; a scenario always
 * starts anew. Rejects with the cause and its place, having changed nothing.
 */
export async function importSources(
  { store, player, notify }: Session,
  sources: Source[],
  mode: "add" | "replace",
  signal?: AbortSignal,
): Promise<void> {
  const { scenario, warnings } = await read(sources);
  signal?.throwIfAborted();
  const { apiVersion, kind, cluster = [], scheduler, ...rest } = scenario;
  const plain = Object.keys(rest).length === 0 && apiVersion === "schedscope/v1";
  const adds = plain && mode === "add" && Array.isArray(cluster);
  try {
    if (adds) {
      const steps = [cluster.length ? { apply: cluster } : {}];
      const what = cluster.length ? count(cluster.length, "object") : "a scheduler configuration";
      await player.act({ label: `Apply ${what}`, steps }, scheduler && { scheduler });
    } else {
      const { kubernetes, featureGates } = store.scenario;
      const lane: Partial<Scenario> = plain ? { kubernetes, featureGates } : {};
      player.pause();
      await store.open({ ...scenario, ...lane }, "Load YAML");
      if (!scenario.steps?.length) await player.playFromStart();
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
}
