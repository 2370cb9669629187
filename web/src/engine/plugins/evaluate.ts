import { type Catalogue, sentence } from "../../base/reason.ts";
import { isBuiltIn, tidy } from "./answers.ts";
import { CodeFault, reason } from "./fault.ts";
import type { Thrown } from "./messages.ts";
import type { Runner } from "./runner.ts";

const SOURCE_NAME = "schedscope-plugin.js";
/** The Function constructor puts two lines before the body. */
const LINES_BEFORE_CODE = 2;
const NAMES = ["filter", "score", "permit", "events"] as const;

export type Declared = Partial<Record<(typeof NAMES)[number], unknown>>;

/**
 * Runs a plugin's top level, and returns what it declares. Its `Math.random` is seeded and its
 * `Date` follows `clock`, so that playing a scenario again, on any machine, gives the same past.
 */
export function evaluate(code: string, clock: () => number, runner: Runner): Declared {
  const found = NAMES.map(
    (name) => `${name}: typeof ${name} === "undefined" ? undefined : ${name}`,
  );
  const body = `"use strict"; ${code}\n;return {${found.join()}};\n//# sourceURL=${SOURCE_NAME}`;
  const globals = {
    Math: seededMath(),
    Date: simulatedDate(clock),
    setTimeout: refuseTimer,
    setInterval: refuseTimer,
    setImmediate: refuseTimer,
    queueMicrotask: refuseTimer,
  };
  const run = runner.compile(...Object.keys(globals), body) as (...given: object[]) => unknown;
  return Object(run(...Object.values(globals))) as Declared;
}

/** The message ends in "(line 3)" if the code's line is known. */
export function describeThrow(thrown: unknown, catalogue?: Catalogue): Thrown {
  try {
    if (!isBuiltIn<Error>("Error", thrown)) return { message: tidy(String(thrown)) };
    const said = thrown instanceof CodeFault ? sentence(thrown.why, catalogue) : thrown.message;
    const what = tidy(thrown.name === "Error" ? said : String(thrown));
    const found = new RegExp(`${SOURCE_NAME}:(\\d+)`).exec(thrown.stack ?? "");
    if (!found) return { message: what, isSyntaxError: thrown.name === "SyntaxError" };
    const line = Number(found[1]) - LINES_BEFORE_CODE;
    return {
      message: sentence(reason("PluginCode.AtLine", { error: what, line }), catalogue),
      line,
    };
  } catch {
    return { message: sentence(reason("PluginCode.ThrewUnshowable"), catalogue) };
  }
}

/** What it ran later would be outside the simulation, and could keep a process from ending. */
function refuseTimer(): never {
  throw new CodeFault(reason("PluginCode.Timer"));
}

function seededMath(): object {
  const MODULUS = 2 ** 31 - 1;
  let state = 123_456_789;
  const random = () => (state = (state * 48_271) % MODULUS) / MODULUS;
  return Object.create(Math, { random: { value: random } }) as object;
}

function simulatedDate(clock: () => number): object {
  return new Proxy(Date, {
    apply: () => new Date(clock()).toUTCString(),
    construct: (real, given) => Reflect.construct(real, given.length ? given : [clock()]) as Date,
    get: (real, key) => (key === "now" ? clock : (Reflect.get(real, key) as unknown)),
  });
}
