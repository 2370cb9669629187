import { type Catalogue, type Reason, sentence } from "../base/reason.ts";
import { unwrapExactIntegers } from "./exact-integer.ts";
import { CONTAINS_ITSELF, MAX_NESTING, TOO_DEEP } from "./limits.ts";
import type { Refusal } from "./refusal.ts";
import { reason } from "./reasons.ts";

/** A long list is written this many objects at a time, to keep its text out of the heap. */
const BATCH = 100;

/**
 * A request as parts of a JSON text, or the refusal of a value in its scenario that JSON cannot
 * hold. Scenarios can be huge, so one is searched only if `stringify` failed, or wrote what it makes
 * of NaN or a Map.
 */
export function encodeRequest(request: Sent, catalogue?: Catalogue): Uint8Array[] | Refusal {
  const refusal = ({ why, path }: Problem): Refusal => ({
    message: sentence(why, catalogue),
    messageCode: why.code,
    messageOperands: why.operands,
    path,
  });
  const search = () => findUnencodable(request.scenario ?? {}, [], []);
  const parts: Uint8Array[] = [];
  let suspect = false;
  try {
    for (const json of jsonParts(request)) {
      suspect ||= json.includes("null") || json.includes("{}");
      parts.push(new TextEncoder().encode(unwrapExactIntegers(json)));
    }
  } catch (error) {
    const why = reason("Value.NotJson", { error: String(error) });
    return refusal(search() ?? { why, path: [] });
  }
  const problem = suspect ? search() : undefined;
  return problem ? refusal(problem) : parts;
}

interface Problem {
  why: Reason;
  path: Refusal["path"];
}

interface Sent {
  op: string;
  scenario?: { cluster?: unknown; steps?: unknown };
}

function* jsonParts(request: Sent): Generator<string> {
  const { scenario, ...others } = request;
  const { cluster, steps, ...head } = scenario ?? {};
  const stepList: unknown[] = Array.isArray(steps) ? steps : [];
  if (!isLong(cluster) && !stepList.some(appliesMany)) {
    yield JSON.stringify(request);
    return;
  }
  yield opened({ ...others, scenario: { ...head, cluster: 0 } }, "0}}");
  yield* listParts(cluster ?? []);
  if (Array.isArray(steps)) {
    yield ',"steps":[';
    for (const [index, step] of stepList.entries()) {
      if (index > 0) yield ",";
      yield* appliesMany(step) ? applyParts(step) : [JSON.stringify([step]).slice(1, -1)];
    }
    yield "]";
  } else if (steps !== undefined) yield `,"steps":${JSON.stringify(steps)}`;
  yield "}}";
}

function* applyParts({ apply, ...others }: { apply: unknown }): Generator<string> {
  yield opened({ ...others, apply: 0 }, "0}");
  yield* listParts(apply);
  yield "}";
}

function* listParts(list: unknown): Generator<string> {
  if (!isLong(list)) {
    yield JSON.stringify(list);
    return;
  }
  for (let first = 0; first < list.length; first += BATCH) {
    yield first === 0 ? "[" : ",";
    yield JSON.stringify(list.slice(first, first + BATCH)).slice(1, -1);
  }
  yield "]";
}

/** The text up to the value of its last field. */
function opened(value: object, end: string): string {
  return JSON.stringify(value).slice(0, -end.length);
}

function isLong(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.length > BATCH;
}

function appliesMany(step: unknown): step is { apply: unknown[] } {
  return isLong((step as { apply?: unknown } | null)?.apply);
}

function findUnencodable(
  value: unknown,
  path: Refusal["path"],
  parents: unknown[],
): Problem | undefined {
  const why = problemWith(value, parents);
  if (why) return { why, path };
  if (typeof value !== "object" || value === null || "toJSON" in value) return undefined;
  parents.push(value);
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    path.push(key);
    const found = findUnencodable((value as Record<string, unknown>)[key], path, parents);
    if (found) return found;
    path.pop();
  }
  parents.pop();
  return undefined;
}

function problemWith(value: unknown, parents: unknown[]): Reason | undefined {
  if (typeof value === "bigint") return reason("Value.BigInt", { value: String(value) });
  if (typeof value === "number" && !Number.isFinite(value))
    return reason("Value.NotFinite", { value: String(value) });
  if (typeof value !== "object" || value === null) return undefined;
  if (value instanceof Map) return reason("Value.Map");
  if (value instanceof Set) return reason("Value.Set");
  if (value instanceof Promise) return reason("Value.Promise");
  if (parents.includes(value)) return CONTAINS_ITSELF;
  return parents.length > MAX_NESTING ? TOO_DEEP : undefined;
}
