// Reads what may be a whole cluster: nothing private is kept, and little else.
import { encodeRequest } from "../engine/encode.ts";
import type { Json, Manifest } from "../engine/scenario.ts";
import { isScenario } from "./assemble.ts";
import { pareUnread, parePlacedPod } from "./pare.ts";
import { type Input, readInput, type ReadOptions, type Source } from "./read.ts";
import { Redactor } from "./redact.ts";
import { sharer } from "./share.ts";
import type { Text } from "./text.ts";
import { isMapping, mapItems } from "./values.ts";

/** As `readInput`, with the same decisions. Memory follows what is kept, not the sources' size. */
export function readDump(sources: Source[], progress?: ReadOptions["progress"]): Input {
  const { input, pared } = readSlim(sources, true, progress);
  // A step may update a placed pod, and that is judged against all of its spec.
  const updates = pared && mayUpdatePod(input.scenario.steps as Json | undefined);
  return updates ? readSlim(sources, false, progress).input : input;
}

function readSlim(sources: Source[], paresPods: boolean, progress: ReadOptions["progress"]) {
  const redactor = new Redactor();
  const share = sharer(2);
  const slimmed = new Set<Manifest>();
  let pared = false;
  const slim = (value: Json): Json => {
    if (!isMapping(value)) return mapItems(value, slim);
    if (slimmed.has(value) || isScenario(value)) return value;
    if ("items" in value) return redactor.object({ ...value, items: slim(value.items) });
    const small = paresPods ? parePlacedPod(value) : value;
    pared ||= small !== value;
    const kept = share(redactor.object(pareUnread(small))) as Manifest;
    slimmed.add(kept);
    return kept;
  };
  const filter = (texts: Text[]) => {
    for (const text of texts) {
      for (const standIn of text.matches(/\(removed \d+\)/g, text.whole))
        redactor.reserve(text.slice(standIn));
    }
    return slim;
  };
  const input = readInput(sources, { filter, progress });

  // What is left came as objects, or inside a short list or scenario.
  const { cluster = [], ...rest } = input.scenario;
  const left = { ...rest, cluster: cluster.map((object) => (slimmed.has(object) ? {} : object)) };
  const written = encodeRequest({ op: "", scenario: left });
  if (!Array.isArray(written)) throw input.place(written);
  for (const part of written) {
    const standIns = new TextDecoder().decode(part).match(/\(removed \d+\)/g);
    standIns?.forEach((standIn) => redactor.reserve(standIn));
  }
  const scenario = {
    ...redactor.redact([rest]).clean[0],
    cluster: cluster.map(slim) as Manifest[],
  };
  slimmed.clear(); // `input.place` would keep it alive.
  return { input: { ...input, scenario }, pared };
}

function mayUpdatePod(steps: Json | undefined): boolean {
  return JSON.stringify(steps ?? []).includes('"Pod"');
}
