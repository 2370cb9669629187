// A release may refuse what an earlier one accepted. Stored work then plays without those parts.
import { type Reason, sentence } from "../../base/reason.ts";
import { RefusalError } from "../../engine/client.ts";
import type { Json, Scenario } from "../../engine/scenario.ts";
import { fieldName, type Path } from "../../input/text.ts";
import { fields } from "../../input/values.ts";
import type { PartialPlay } from "../store/simulator.ts";
import { reason } from "./reasons.ts";

/** The engine tells one refusal at a time, so each part that is left out costs a run. */
const MOST_LEFT_OUT = 1000;

/** Rejects with the refusal if leaving out an object, an action or a setting does not help. */
export const playAcceptedParts: PartialPlay = async (whole, play) => {
  const leftOut: string[] = [];
  for (let scenario = whole as unknown as Json; ;) {
    try {
      return Object.assign(await play(scenario as unknown as Scenario), { leftOut });
    } catch (error) {
      if (!(error instanceof RefusalError) || leftOut.length === MOST_LEFT_OUT) throw error;
      const part = partAt(error.path);
      if (!part || valueAt(scenario, part) === undefined) throw error;
      const place = placeOf(part, error.path.slice(part.length));
      leftOut.push(sentence(reason("LeftOut.Part", { place, error: error.message })));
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

/** The engine's message names the object. A position in a list would be off by the parts left out. */
function placeOf([top, index, action]: Path, below: Path): Reason {
  const place =
    top === "steps"
      ? reason("LeftOut.Step", { number: Number(index) + 1, action: String(action) })
      : reason("LeftOut.Setting", { field: top });
  const field = fieldName(below);
  return field ? reason("LeftOut.AtField", { place, field }) : place;
}

function valueAt(root: Json, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(
    (value, key) => (Array.isArray(value) ? value[Number(key)] : fields(value)[key]),
    root,
  );
}

/** A step keeps its number and its wait. Its note would tell of something that does not happen. */
function without(scenario: Json, part: Path, { steps }: Scenario): Json {
  const rest = replaced(scenario, part, undefined);
  const note = part[0] === "steps" && steps?.[Number(part[1])].note;
  if (typeof note !== "string" || part[2] === "note") return rest;
  return replaced(rest, [...part.slice(0, 2), "note"], sentence(reason("LeftOut.Note", { note })));
}

/** A copy with another value at the path, or with none. */
function replaced(value: Json | undefined, [key, ...below]: Path, by: Json | undefined): Json {
  const inner = below.length ? replaced(valueAt(value ?? null, [key]), below, by) : by;
  if (Array.isArray(value))
    return value.toSpliced(Number(key), 1, ...(inner === undefined ? [] : [inner]));
  const { [key]: former, ...others } = fields(value);
  return inner === undefined ? others : { ...others, [key]: inner };
}
