// Pasted messages as an SVG file: for each, how far the nodes got, and what its clauses mean.
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { DecodedMessage } from "../../engine/messages.ts";
import { clausesToTell, funnelOf, HEADINGS, MOST_BOXES } from "../../model/diagnosis/messages.ts";
import { messagesHeadline, scopeOf, titleOf } from "../../model/diagnosis/messages.ts";
import * as kit from "../picture/pieces.ts";
import { label, paragraph, QUIET } from "../picture/text.ts";
import english from "./sentences.txt";
import { type FigureOptions, innerWidth, sheet } from "./svg.ts";

const reason = reasonsIn(english);

const MOST_MESSAGES = 6;
const MOST_CLAUSES = 12;
const MOST_LINES = 8;
const [BOX, BETWEEN] = [26, 3];

const LOOKS = {
  stopped: { stroke: "rule", dashed: true },
  stops: { stroke: "bad", fill: "bad", tint: 0.1 },
  passes: { stroke: "muted", fill: "paper" },
} as const;

/** Those that are outdated are left out, unless all are. With `bare`, only the nodes are drawn. */
export function svgOfMessages(messages: DecodedMessage[], options: FigureOptions): string {
  const width = innerWidth(options);
  const current = messages.filter(({ outdated }) => !outdated);
  const shown = (current.length > 0 ? current : messages).slice(0, MOST_MESSAGES);
  const count = messages.length - shown.length;
  const parts = shown.flatMap((message, index) => [
    index > 0 && kit.rect(width, 1, { fill: "rule" }),
    ...(options.bare && message.stages.length > 0
      ? funnel(message, width)
      : account(message, width)),
  ]);
  const rest = count > 0 && label(reason("Still.MessagesNotDrawn", { count }), QUIET, width);
  const description = shown.map(({ summary }) => summary).join(" ");
  return sheet([...parts, rest], options, sentence(messagesHeadline(messages)), description);
}

function account(message: DecodedMessage, width: number): kit.Maybe[] {
  const clauses = clausesToTell(message);
  const told = clauses.slice(0, MOST_CLAUSES).map((clause) => {
    const subject = scopeOf(clause, message);
    const said = subject ? reason("About.Object", { subject, what: clause.text }) : clause.text;
    return kit.column(
      [
        paragraph(said, width, { bold: true }, MOST_LINES),
        paragraph(clause.meaning, width, { colour: "muted" }, MOST_LINES),
      ],
      2,
    );
  });
  const count = clauses.length - told.length;
  return [
    paragraph(titleOf(message), width, { size: 15, bold: true }),
    paragraph(message.summary, width, {}, MOST_LINES),
    ...(message.stages.length > 0 ? funnel(message, width) : []),
    ...told,
    count > 0 && label(reason("Still.ClausesNotDrawn", { count }), QUIET, width),
  ];
}

function funnel(message: DecodedMessage, width: number): kit.Piece[] {
  const rows = funnelOf(message);
  const nodes = kit.sum(rows.map(({ drawn }) => drawn));
  // A row's share of the nodes is a box for each, or one box that is never too narrow for its sign.
  const spare = width - rows.length * (BOX + BETWEEN);
  const widthsOf = (drawn: number): number[] =>
    nodes <= MOST_BOXES
      ? Array<number>(drawn).fill(Math.min(BOX + 8, width / nodes - BETWEEN))
      : [Math.max(1, BOX + (spare * drawn) / nodes)];
  const drawn = rows.map(({ title, plugin, stops }, at) => {
    const tally = label(stops, { bold: true, colour: "bad" });
    const room = width - tally.width - 10;
    const name = kit.flow([label(title, {}, room), plugin && label(plugin, QUIET, room)], room, 6);
    const boxes = rows.flatMap((other, its) =>
      widthsOf(other.drawn).map((each) =>
        box(each, its < at ? "stopped" : its === at ? "stops" : "passes"),
      ),
    );
    return kit.column([kit.row([name, tally], 10), kit.row(boxes, BETWEEN)], 4);
  });
  return [label(HEADINGS.funnel, QUIET, width), ...drawn];
}

function box(width: number, state: keyof typeof LOOKS): kit.Piece {
  const look = LOOKS[state];
  const sign =
    state === "stopped"
      ? kit.space(0, 0)
      : kit.icon(state === "stops" ? "cross" : "check", look.stroke, Math.min(kit.ICON, width));
  return kit.framed(kit.sized(sign, width, BOX, 0.5), { ...look, radius: 4 });
}
