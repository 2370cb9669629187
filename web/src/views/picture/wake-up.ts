// An event, its way to a waiting pod, and that pod's answer.
import { sentence } from "../../base/reason.ts";
import type { Answer, EventRecord } from "../../engine/trace.ts";
import { because, capitalised, objectName } from "../../model/narration/phrases.ts";
import { answerReason, hintAnswer } from "../../model/narration/wake-ups.ts";
import { hurdles } from "../widgets/hurdles.ts";
import { PANEL_GAP } from "./panels.ts";
import * as kit from "./pieces.ts";
import { label, marked, paragraph, reason, SMALL, strong } from "./text.ts";

const OUTCOMES = {
  passed: { look: { fill: "accent" }, icon: "check", type: { colour: "ink" } },
  stopped: { look: { fill: "bad" }, icon: "cross", type: { colour: "bad", bold: true } },
  unreached: { look: { stroke: "edge" }, icon: undefined, type: { colour: "muted" } },
} as const;

export function signal({ event, object }: EventRecord, width: number): kit.Piece {
  const name = strong(event.split("/").at(-1) ?? event);
  const text = object ? reason("Signal.From", { event: name, object: objectName(object) }) : name;
  const content = marked("event", text, width - 16, { size: SMALL, colour: "paper" }, 2);
  const piece = kit.framed(kit.padded(content, 8, 3), { fill: "accent", radius: 10 });
  return kit.about(piece, { className: "signal" });
}

export function answerBox(answer: Answer, event: EventRecord, width: number): kit.Piece {
  const inner = width - 16;
  const steps = hurdles(answer, event).map(({ label: words, outcome }) => {
    const { look, icon, type } = OUTCOMES[outcome];
    const sign = icon ? kit.icon(icon, "paper", 11) : kit.space(0, 0);
    const disc = kit.framed(kit.sized(sign, 15, 15, 0.5), { ...look, radius: 8 });
    const step = kit.row([disc, label(words, { size: SMALL, ...type }, inner - 19)], 4);
    return kit.about(step, { className: outcome });
  });
  const why = answer.hints?.length
    ? answer.hints.map((hint) => because(hintAnswer(hint), hint.reason))
    : [capitalised(sentence(because(answerReason(answer, event))))];
  const outcome = strong(reason(answer.woken ? "WakeUp.Woken" : "WakeUp.NotWoken"));
  const words = paragraph(reason("WakeUp.Answer", { outcome, why }), inner, { size: 12 }, 6);
  const content = kit.sized(kit.column([kit.flow(steps, inner, 10, 3), words], 5), inner);
  const look = { fill: answer.woken ? "accent" : "edge", tint: 0.1, radius: 6 } as const;
  return kit.about(kit.framed(kit.padded(content, 8, 7), look), {
    className: answer.woken ? "answer woken" : "answer asleep",
  });
}

/** From the node that changed to each answer. They run below the node and along `gutter`, where no text is. */
export function wires(picture: kit.Piece, node: string | undefined, gutter: number): kit.Piece[] {
  const places = [...kit.placesIn(picture)];
  const source = places.find(({ piece }) => node && piece.about?.node === node);
  if (!source) return [];
  const { x, y, piece } = source;
  const [left, right, bottom] = [x, x + piece.width, y + piece.height];
  const edge = gutter < left ? left : right;
  const below = bottom + PANEL_GAP / 2;
  const start: Point[] =
    Math.abs(edge - gutter) < 24
      ? [
          [edge, y + piece.height / 2],
          [gutter, y + piece.height / 2],
        ]
      : [
          [(left + right) / 2, bottom],
          [(left + right) / 2, below],
          [gutter, below],
        ];
  // They share the gutter, so those that wake a pod are drawn last, on top.
  return ["answer asleep", "answer woken"].flatMap((className) =>
    places
      .filter((place) => place.piece.about?.className === className)
      .map((target) => {
        const [endX, endY] = [target.x + target.piece.width + 1, target.y + 14];
        const isWoken = className === "answer woken";
        const tip = isWoken ? `M${endX + 6} ${endY - 5}l-6 5 6 5` : `M${endX} ${endY - 6}v12`;
        const look = { stroke: isWoken ? "accent" : "edge", thickness: 2 } as const;
        const dot = `M${start[0].join(" ")}m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0`;
        const way = kit.path(0, 0, dot + rounded([...start, [gutter, endY], [endX, endY]]), look);
        return kit.overlay(
          kit.about(way, { className: "way" }),
          kit.about(kit.path(0, 0, tip, look), { className: "tip" }),
        );
      }),
  );
}

type Point = [x: number, y: number];

/** A path through right-angled corners, each rounded. */
function rounded(points: Point[]): string {
  const towards = ([x, y]: Point, [toX, toY]: Point) => {
    const reach = Math.min(7, Math.hypot(toX - x, toY - y) / 2);
    return `${x + Math.sign(toX - x) * reach} ${y + Math.sign(toY - y) * reach}`;
  };
  const corners = points.slice(1, -1).map((corner, index) => {
    const [before, after] = [points[index], points[index + 2]];
    return `L${towards(corner, before)}Q${corner.join(" ")} ${towards(corner, after)}`;
  });
  return `M${points[0].join(" ")}${corners.join("")}L${points.at(-1)?.join(" ")}`;
}
