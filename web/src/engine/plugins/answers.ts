// From what a learner's function returns to what the core takes. Anything else throws.
import type { Reason } from "../../base/reason.ts";
import { CodeFault, reason } from "./fault.ts";
import type { Hint, Status } from "./messages.ts";

const STATUSES = ["Success", "Unschedulable", "UnschedulableAndUnresolvable", "Pending", "Error"];
const LONGEST_MESSAGE = 1000;

export function statusOf(point: "filter" | "permit", value: unknown): Status {
  if (value === undefined || value === true) return {};
  if (value === false) return { status: "Unschedulable" };
  if (typeof value === "string") return { status: "Unschedulable", message: tidy(value) };
  const { status, message, timeout } = Object(value) as Record<string, unknown>;
  const allowed = point === "permit" ? [...STATUSES, "Wait"] : STATUSES;
  if (typeof status !== "string" || !allowed.includes(status)) {
    throw badAnswer(
      point,
      value,
      reason("PluginCode.WantsStatus", { statuses: allowed.join(" | ") }),
    );
  }
  if (status !== "Wait") return { status, message: optionalText(message) };
  if (typeof timeout === "string") return { status, timeout: tidy(timeout) };
  throw badAnswer(point, value, reason("PluginCode.WantsTimeout"));
}

/** The framework checks the range, in the real scheduler's words. */
export function scoreOf(value: unknown): number {
  if (Number.isSafeInteger(value)) return value as number;
  throw badAnswer("score", value, reason("PluginCode.WantsScore"));
}

export function hintOf(value: unknown): Hint {
  if (typeof value === "boolean") return { answer: value ? "Queue" : "QueueSkip" };
  const given = typeof value === "string" ? { answer: value } : (Object(value) as object);
  const { answer, reason: why } = given as Record<string, unknown>;
  if (answer === "Queue" || answer === "QueueSkip") return { answer, reason: optionalText(why) };
  throw badAnswer("hint", value, reason("PluginCode.WantsHint"));
}

/** Short enough to show, and free of half characters, which the core refuses. */
export function tidy(text: string): string {
  return text.slice(0, LONGEST_MESSAGE).replace(/\p{Surrogate}/gu, "\ufffd");
}

export function optionalText(value: unknown): string | undefined {
  return typeof value === "string" ? tidy(value) : undefined;
}

/** As `instanceof`, which would miss what the code has made in a realm of its own. */
export function isBuiltIn<Type>(type: "Error" | "Promise", value: unknown): value is Type {
  return Object.prototype.toString.call(value) === `[object ${type}]`;
}

function badAnswer(point: string, value: unknown, wanted: Reason): Error {
  if (isBuiltIn<Promise<unknown>>("Promise", value)) {
    value.catch(() => undefined); // Unhandled, its rejection would end a Node process.
    return new CodeFault(reason("PluginCode.ReturnedPromise", { point }));
  }
  const shown =
    typeof value === "object" || typeof value === "string"
      ? JSON.stringify(value)
      : typeof value === "number"
        ? value
        : typeof value;
  return new CodeFault(reason("PluginCode.BadAnswer", { point, answer: String(shown), wanted }));
}
