// A release may refuse what an earlier one accepted. Stored work then plays without those parts.
import { type Reason, sentence } from "../../base/reason.ts";
import { RefusalError } from "../../engine/client.ts";
import type { Refusal } from "../../engine/refusal.ts";
import type { Json, Scenario } from "../../engine/scenario.ts";
import { storedFigureRefusals } from "../../input/controls/check.ts";
import { valueAt, withValueAt } from "../../input/controls/field-path.ts";
import { fieldName, type Path } from "../../input/text.ts";
import type { PartialPlay } from "../store/simulator.ts";
import { reason } from "./reasons.ts";

/** The engine tells one refusal at a time, so each part that is left out costs a run. */
const MOST_LEFT_OUT = 1000;

/** Rejects with the refusal if leaving out an object, an action or a setting does not help. */
export const playAcceptedParts: PartialPlay = async (whole, play) => {
  let scenario = whole as unknown as Json | undefined;
  const leftOut: string[] = [];
  // The engine does not read these. The last goes first, so that the others keep their indexes.
  for (const refusal of storedFigureRefusals(whole).reverse()) {
    const part = refusal.path.slice(0, refusal.path[0] === "controls" ? 2 : 1);
    leftOut.unshift(noticeOf(part, refusal));
    scenario = withValueAt(scenario, part, undefined);
  }
  for (;;) {
    try {
      return Object.assign(await play(scenario as unknown as Scenario), { leftOut });
    } catch (error) {
      if (!(error instanceof RefusalError) || leftOut.length === MOST_LEFT_OUT) throw error;
      const part = partAt(error.path);
      if (!part || valueAt(scenario, part) === undefined) throw error;
      leftOut.push(noticeOf(part, error));
      scenario = without(scenario, part, whole);
    }
  }
};

/** The smallest part around a refused field that can go as a whole. */
function partAt(path: Path): Path | undefined {
  const [top, , action] = path;
  if (top === "scheduler" || top === "clusterExpect") return [top];
  if (top === "steps" && action !== "apply") return action ? path.slice(0, 3) : undefined;
  if (top !== "steps" && (top !== "cluster" || path.length === 1)) return undefined;
  // An object stands alone, in a list, or among the items of a `List`.
  let length = top === "cluster" ? 1 : 3;
  if (typeof path[length] === "number") length += 1;
  if (path[length] === "items" && typeof path[length + 1] === "number") length += 2;
  return path.slice(0, length);
}

function noticeOf(part: Path, { path, message }: Refusal): string {
  const place = placeOf(part, path.slice(part.length));
  return sentence(reason("LeftOut.Part", { place, error: message }));
}

/** The engine's message names the object. A position in a list would be off by the parts left out. */
function placeOf([top, index, action]: Path, below: Path): Reason {
  const place =
    top === "steps"
      ? reason("LeftOut.Step", { number: Number(index) + 1, action: String(action) })
      : reason("LeftOut.Setting", {
          field: top === "controls" && index !== undefined ? `${top}[${index}]` : top,
        });
  const field = fieldName(below);
  return field ? reason("LeftOut.AtField", { place, field }) : place;
}

/** A step keeps its number and its wait. Its note would tell of something that does not happen. */
function without(scenario: Json | undefined, part: Path, { steps }: Scenario): Json | undefined {
  const rest = withValueAt(scenario, part, undefined);
  const note = part[0] === "steps" && steps?.[Number(part[1])].note;
  if (typeof note !== "string" || part[2] === "note") return rest;
  return withValueAt(
    rest,
    [...part.slice(0, 2), "note"],
    sentence(reason("LeftOut.Note", { note })),
  );
}
