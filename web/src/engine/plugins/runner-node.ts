// `#plugins/runner` in Node, which can interrupt code that runs too long.
import { createContext, runInContext, Script } from "node:vm";
import type { Runner } from "./runner.ts";

export function newRunner(): Runner {
  // The code sees our globals, but has its own queue of promise jobs, so that those are timed too.
  const globals = {};
  for (const name of Object.getOwnPropertyNames(globalThis))
    Object.defineProperty(globals, name, { get: (): unknown => Reflect.get(globalThis, name) });
  const context = createContext(globals, { microtaskMode: "afterEvaluate" });
  const slot = runInContext("const $timed = {}; $timed", context) as { work: () => string };
  const call = new Script("$timed.work()");
  return {
    compile: runInContext("(() => {}).constructor", context) as Runner["compile"],
    withinTime(work, milliseconds) {
      slot.work = work;
      try {
        return call.runInContext(context, { timeout: milliseconds }) as string;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
        return undefined;
      }
    },
  };
}
