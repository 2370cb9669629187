// A decoded message as lines, and the parts of it that the page shares.
import { firstFew, type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { Clause, DecodedMessage, FilterStage } from "../../engine/messages.ts";
import type { Line } from "./outline.ts";
import english from "./messages.txt";

const reason = reasonsIn(english);

const AUTHORS = {
  scheduler: reason("Pasted.Scheduler"),
  "cluster-autoscaler": reason("Pasted.Autoscaler"),
  karpenter: reason("Pasted.Karpenter"),
  admission: reason("Pasted.Admission"),
  kubelet: reason("Pasted.Kubelet"),
  description: reason("Pasted.Description"),
};
export const HEADINGS = {
  funnel: reason("Pasted.Funnel"),
  clauses: reason("Pasted.Clauses"),
  limits: reason("Pasted.Limits"),
  rest: reason("Pasted.Rest"),
};
/** With more, the nodes that stop at one filter share a box. */
export const MOST_BOXES = 20;
const LONGEST_BAR = 40;

export function titleOf({ source, subjects }: DecodedMessage): Reason {
  const names = subjects.map(({ namespace, name }) => (namespace ? `${namespace}/${name}` : name));
  const author = AUTHORS[source];
  return names.length ? reason("Pasted.Title", { author, subjects: firstFew(names) }) : author;
}

/** What a clause is said of: "4 nodes". */
export function scopeOf({ count, pool }: Clause, { source }: DecodedMessage): Reason | undefined {
  if (pool) return reason("Pasted.Pool", { pool });
  if (count === undefined) return undefined;
  return source === "scheduler"
    ? reason("Count.Nodes", { count })
    : reason("Pasted.Groups", { count });
}

/** One filter in the picture. */
export interface FunnelRow extends FilterStage {
  /** As many as are drawn stopping here, so that the rows add up even where that is not known. */
  drawn: number;
  stops: Reason;
}

export function funnelOf({ stages, nodes = 0 }: DecodedMessage): FunnelRow[] {
  let spare = nodes - stages.reduce((sum, { least }) => sum + least, 0);
  return stages.map((stage) => {
    const { least, most } = stage;
    const drawn = Math.min(most, least + spare);
    const count = least === most ? most : sentence(reason("Pasted.Between", { least, most }));
    spare -= drawn - least;
    return { ...stage, drawn, stops: reason("Pasted.Stop", { count }) };
  });
}

/** The nodes that got furthest come first. */
export function clausesToTell({ stages, clauses }: DecodedMessage): Clause[] {
  if (stages.length === 0) return clauses;
  return stages.toReversed().flatMap((stage) => stage.clauses.map((at) => clauses[at]));
}

export function preemptionHeading({ preemption }: DecodedMessage): Reason {
  return preemption.some(({ count }) => count !== undefined)
    ? reason("Pasted.Preemption")
    : reason("Pasted.AfterFilters");
}

export function outlineMessage(message: DecodedMessage): Line[] {
  const { refusal, outdated, summary, text, preemption, limits } = message;
  const tone = outdated ? "faint" : refusal ? "bad" : "good";
  const head: Line[] = [
    { role: "title", text: titleOf(message), tone },
    ...(outdated ? [{ role: "text", text: outdated, tone: "notable" } as const] : []),
    { role: "text", text: summary },
  ];
  if (outdated) return [...head, { role: "item", text, tone: "faint" }];
  const told = (clauses: Clause[]) => clauses.flatMap((clause) => outlineClause(clause, message));
  const parts: [Reason, Line[]][] = [
    [HEADINGS.funnel, outlineFunnel(message)],
    [HEADINGS.clauses, told(clausesToTell(message))],
    [preemptionHeading(message), told(preemption)],
    [HEADINGS.limits, limits.map((limit) => ({ role: "item", text: limit }))],
  ];
  return [
    ...head,
    ...parts.flatMap(([heading, lines]): Line[] =>
      lines.length ? [{ role: "heading", text: heading }, ...lines] : [],
    ),
  ];
}

/** A node is "o" while it passes, and "x" where it stops. */
function outlineFunnel(message: DecodedMessage): Line[] {
  const rows = funnelOf(message);
  if (rows.length < 2) return [];
  const scale = Math.min(1, LONGEST_BAR / (message.nodes ?? 1));
  const widths = rows.map(({ drawn }) => Math.ceil(drawn * scale));
  const marks = (mark: string, parts: number[]) => parts.map((n) => mark.repeat(n)).join("");
  return rows.map(({ title, stops }, at) => ({
    role: "figure",
    text: reason("Pasted.Row", {
      bar:
        marks(" ", widths.slice(0, at)) + "x".repeat(widths[at]) + marks("o", widths.slice(at + 1)),
      title,
      stops,
    }),
  }));
}

function outlineClause(clause: Clause, message: DecodedMessage): Line[] {
  const { text, plugin, meaning, evidence, advice, command } = clause;
  const subject = scopeOf(clause, message);
  const what = plugin ? reason("Pasted.InPlugin", { text, plugin }) : text;
  return [
    { role: "item", text: subject ? reason("About.Object", { subject, what }) : what },
    { role: "detail", text: meaning },
    ...evidence.map((fact): Line => ({ role: "detail", text: fact, tone: "notable" })),
    ...(advice ? [{ role: "detail", text: advice, tone: "good" } as const] : []),
    ...(command ? [{ role: "command", text: command } as const] : []),
  ];
}

export function messagesHeadline(messages: DecodedMessage[]): Reason {
  return reason("Pasted.Headline", { count: messages.length });
}
