// What lies around the scheduler, as lines of an outline.
import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { Finding, Note, OwnerFix, Pool, Surroundings } from "../../engine/surroundings.ts";
import type { Line } from "./outline.ts";
import english from "./surroundings.txt";

const reason = reasonsIn(english);

/** Of each list, unless all was asked for. */
const MOST_FINDINGS = 20;

export const SURROUNDINGS = {
  notes: reason("Surroundings.Notes"),
  pools: reason("Surroundings.Pools"),
  onlyPool: reason("Surroundings.OnlyPool"),
  shortOwners: reason("Surroundings.ShortOwners"),
  stoppedPods: reason("Surroundings.StoppedPods"),
};

export function stateOf({ cause }: Finding): Reason {
  if (cause === "paused" || cause === "stalled") return reason("Surroundings.NotRollingOut");
  if (cause === "suspended" || cause === "queued") return reason("Surroundings.Suspended");
  if (cause === "evicted") return reason("Surroundings.Evicted");
  if (cause === "refused") return reason("Surroundings.Refused");
  return cause === "unbound-claim"
    ? reason("Surroundings.NeverStarts")
    : reason("Surroundings.Short");
}

/** A sentence for a headline, if there is anything to tell. */
export function findingsTally({ shortOwners = [], stoppedPods = [] }: Surroundings): Reason[] {
  return [
    ...(shortOwners.length ? [reason("Surroundings.Owners", { count: shortOwners.length })] : []),
    ...(stoppedPods.length ? [reason("Surroundings.Kubelets")] : []),
  ];
}

export function outlineFindings(
  { shortOwners = [], stoppedPods = [] }: Surroundings,
  inFull: boolean,
): Line[] {
  return [shortOwners, stoppedPods].flatMap((findings): Line[] => {
    const shown = inFull ? findings : findings.slice(0, MOST_FINDINGS);
    const more = findings.length - shown.length;
    const rest: Line = { role: "text", text: reason("Surroundings.More", { more }), tone: "faint" };
    return [...shown.flatMap(outlineFinding), ...(more > 0 ? [rest] : [])];
  });
}

function outlineFinding(finding: Finding): Line[] {
  const { kind, key, summary, reported, details, commands, fixes, deliberate } = finding;
  const title = reason("Surroundings.Finding", { kind, key, state: stateOf(finding) });
  const heading: Line = { role: "heading", text: reason("Surroundings.Fixes") };
  const next: Line = { role: "item", text: reason("Surroundings.Next") };
  return [
    { role: "title", text: title, tone: deliberate ? "notable" : "bad" },
    { role: "text", text: summary },
    ...quoted(reported, "item"),
    ...linesOf("item", details),
    ...(commands.length ? [next, ...linesOf("command", commands)] : []),
    ...(fixes.length ? [heading, ...fixes.flatMap(outlineFix)] : []),
  ];
}

function outlineFix({ summary, outcome, sideEffects, commands }: OwnerFix, index: number): Line[] {
  const text = reason("Surroundings.Fix", { summary, outcome });
  return [
    { role: "item", rank: index + 1, text, tone: "good" },
    ...linesOf("detail", sideEffects),
    ...linesOf("command", commands),
  ];
}

export function outlineNotes(notes: Note[] = []): Line[] {
  return notes.flatMap(({ message, reported, details, commands }): Line[] => [
    { role: "item", text: message },
    ...quoted(reported, "detail"),
    ...linesOf("detail", details),
    ...linesOf("command", commands),
  ]);
}

export function poolsHeading({ platform }: Surroundings): Reason {
  return platform ? reason("Surroundings.PoolsOf", { platform }) : SURROUNDINGS.pools;
}

export function outlinePools({ platform, pools = [] }: Surroundings): Line[] {
  if (pools.length === 0)
    return platform ? [{ role: "item", text: reason("Surroundings.NoPools") }] : [];
  return pools.map((pool) => ({ role: "item", text: poolSentence(pool) }));
}

function poolSentence({ name, nodes: count, zones, instanceTypes: types }: Pool): Reason {
  const places = Object.entries(zones).map(([zone, count]) =>
    reason("Surroundings.InZone", { zone, count }),
  );
  const facts = [
    reason("Count.Nodes", { count }),
    ...[types, places].flatMap((items) =>
      items.length ? reason("Surroundings.Items", { items }) : [],
    ),
  ];
  return reason("Surroundings.Pool", { name: name ?? SURROUNDINGS.onlyPool, facts });
}

function quoted(words: string | undefined, role: Line["role"]): Line[] {
  if (!words) return [];
  const text = reason("Surroundings.Reported", { words: words.split("\n") });
  return [{ role, text, tone: "faint" }];
}

function linesOf(role: Line["role"], texts: string[]): Line[] {
  return texts.map((text) => ({ role, text }));
}
