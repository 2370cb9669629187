// How a request follows from its parts, where it is more than the sum of the containers.
import type { RequestBreakdown } from "../../../engine/protocol.ts";
import type { Focus } from "../../../model/store/focus.ts";
import type { Context } from "../layer.ts";
import type { unitFor } from "../names.ts";
import * as kit from "../pieces.ts";
import { hueOf } from "../pods.ts";
import { label, paragraph, QUIET, reason, SMALL, strong } from "../text.ts";

type Part = RequestBreakdown["parts"][number];

const ROLES: Record<Part["role"], string> = {
  container: "RequestPart.Container",
  sidecar: "RequestPart.Sidecar",
  init: "RequestPart.Init",
  pod: "RequestPart.Pod",
  overhead: "RequestPart.Overhead",
};
const MOST_PARTS = 6;

export function requestParts(
  context: Context,
  { pod, evidence }: Focus,
  resource: string,
  unit: ReturnType<typeof unitFor>,
  width: number,
): kit.Maybe {
  const parts = evidence.request.parts.filter(({ requests }) => requests[resource]);
  if (parts.every(({ role }) => role === "container")) return false;
  const inWords = ({ role, name = "", requests }: Part) =>
    reason(ROLES[role], { name, amount: strong(unit.text(requests[resource])) });
  const counted = parts.filter((part) => part.counted.includes(resource));
  const others = parts.filter((part) => !counted.includes(part));
  const look = { fill: hueOf(context, pod), tint: 0.14, stroke: hueOf(context, pod), radius: 4 };
  const terms = counted.slice(0, MOST_PARTS).map((part, index) => {
    const words = kit.padded(label(inWords(part), { size: SMALL }, width - 32), 7, 4);
    return kit.row([index > 0 && label("+"), kit.framed(words, look)], 5);
  });
  const total = strong(unit.text(evidence.request.total[resource] ?? 0));
  const more = counted.length > MOST_PARTS && label("+ …");
  const equals = label(reason("RequestPart.Total", { total, resource }), {}, width);
  const unadded = reason(
    counted.some(({ role }) => role === "pod") ? "RequestPart.Within" : "RequestPart.NotAdded",
    {
      parts: others.slice(0, MOST_PARTS).map(inWords),
    },
  );
  return kit.column(
    [
      kit.flow([...terms, more, equals], width, 5),
      others.length > 0 && paragraph(unadded, width, QUIET),
    ],
    4,
  );
}
