// An account's figure: the picture of each step, under its title.
import { reasonsIn } from "../../base/reason.ts";
import { draw } from "../picture/draw.ts";
import { column, framed, padded, type Piece, rect, sized } from "../picture/pieces.ts";
import { type Medium, svgOf as stillOf } from "../picture/svg-file.ts";
import { label, paragraph, QUIET, strong } from "../picture/text.ts";
import type { Account, Still } from "./account.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const WIDTH = 720;
const MARGIN = 16;
const INNER = WIDTH - 2 * MARGIN;

export function svgOf({ title, stills, undrawn, outcome }: Account, medium: Medium): string {
  const steps = stills.flatMap((still) => [
    still === stills.at(-1) &&
      undrawn &&
      label(reason("Still.StepsNotDrawn", { count: undrawn }), QUIET),
    rect(INNER, 1, { fill: "rule" }),
    (stills.length > 1 || still.note) && caption(still),
    draw(still.scene, { width: INNER, clock: still.clock }),
  ]);
  const content = column([paragraph(title, INNER, { size: 15, bold: true }, 2), ...steps], 11);
  const piece = framed(padded(sized(content, INNER), MARGIN), {
    fill: "wash",
    stroke: "rule",
    radius: 10,
  });
  return stillOf(piece, { medium, title, description: outcome });
}

function caption({ label: step, note }: Still): Piece {
  return paragraph(
    reason("Still.Caption", { step: strong(step), note }),
    INNER,
    { colour: "muted" },
    3,
  );
}
