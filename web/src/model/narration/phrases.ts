import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { ObjectName, PodKey } from "../../engine/trace.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** `web` in the default namespace, `data/web` elsewhere. */
export function podName(key: PodKey): string {
  return key.replace(/^default\//, "");
}

/** `node a`, `pod web`, `Deployment shop/cart`. At the start of a sentence, `Node a`. */
export function objectName(object: ObjectName, startsSentence = false): Reason | string {
  const { kind, namespace } = object;
  const name = namespace ? podName(`${namespace}/${object.name}`) : object.name;
  if (kind === "Node" && name.startsWith("node-")) return name;
  if (kind === "Node" && !startsSentence) return reason("Name.Node", { name });
  if (kind === "Pod" && !startsSentence) return reason("Name.Pod", { name });
  return reason("Name.Object", { kind, name });
}

/** A clause as a sentence, with its cause if it has one. */
export function because(what: Reason | string, why?: Reason | string): Reason {
  return why ? reason("Narrate.Because", { what, why }) : reason("Narrate.Plainly", { what });
}

/** `250ms`, `1.5s`, `5m`, `1h2m3s`. */
export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)}ms`;
  const tenths = Math.round(milliseconds / 100);
  const parts = {
    h: Math.floor(tenths / 36_000),
    m: Math.floor(tenths / 600) % 60,
    s: (tenths % 600) / 10,
  };
  return Object.entries(parts)
    .map(([unit, amount]) => (amount ? `${amount}${unit}` : ""))
    .join("");
}

/** For a countdown, in whole seconds. */
export const timeLeft = (until: number, now: number) =>
  duration(1000 * Math.round(Math.max(0, until - now) / 1000));

export function capitalised(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1);
}
