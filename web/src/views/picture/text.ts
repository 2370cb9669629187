// Text that fits its room: it wraps, and what is still too long loses its middle.
import { type Operand, reasonsIn, sentence } from "../../base/reason.ts";
import type { IconName } from "../widgets/icon-paths.ts";
import type { Colour } from "./palette.ts";
import {
  about,
  column,
  framed,
  ICON,
  icon,
  padded,
  type Piece,
  row,
  sized,
  sum,
} from "./pieces.ts";
import { textWidth } from "./text-width.ts";
import english from "./sentences.txt";

export const reason = reasonsIn(english);

export interface Type {
  size?: number;
  colour?: Colour;
  bold?: boolean;
}

export const BODY = 13;
export const SMALL = 11.5;
export const QUIET: Type = { size: SMALL, colour: "muted" };

/** A character for private use, which turns bold on and off within a word. */
const STRONG = "\ue000";
/** No name or value needs more, and measuring is slow. */
const LONGEST = 400;

/** Chinese and Japanese break between any letters, but punctuation stays with its neighbour. */
const BETWEEN_WIDE_LETTERS =
  /(?<![（“「]\ue000?)(?!\ue000?[、。，：；！？）”」])(?:(?<=[\u3000-\u9fff，：；！？）])|(?=[\u3040-\u9fff（]))/;

/** For an operand that should stand out in its sentence. */
export function strong(text: Operand): string {
  return sentence(text).replaceAll(STRONG, "").replace(/\S+/g, `${STRONG}$&${STRONG}`);
}

export function plain(text: Operand): string {
  return sentence(text).replaceAll(STRONG, "");
}

/** One line. */
export function label(text: Operand, type: Type = {}, room = Infinity): Piece {
  const whole = line(sentence(text), type);
  if (whole.width <= room) return whole;
  // Generated names differ at their ends.
  const letters = [...plain(text)];
  const tail = letters.slice(-Math.min(5, Math.floor(room / 24)) || letters.length).join("");
  const keeping = (count: number) => line(`${letters.slice(0, count).join("")}…${tail}`, type);
  let count = Math.min(letters.length - tail.length, Math.ceil(room / 3));
  while (count > 0 && keeping(count).width > room) count--;
  return keeping(count);
}

export function paragraph(text: Operand, width: number, type: Type = {}, mostLines = 4): Piece {
  const fits = (words: string) => line(words, type).width <= width;
  const lines: string[] = [];
  for (const word of sentence(text).slice(0, LONGEST).split(/\s+/).filter(Boolean)) {
    // A label or a taint that is too long for a line breaks at its punctuation.
    const parts = [BETWEEN_WIDE_LETTERS, /(?<=[=:/,])/, /(?<=[-.])|(?<=[a-z])(?=[A-Z])/].reduce(
      (whole, breaks, pass) =>
        whole.flatMap((part) => (pass && fits(part) ? part : partsOf(part, breaks))),
      [word],
    );
    for (const [index, part] of parts.entries()) {
      const longer = `${lines.at(-1)}${index ? "" : " "}${part}`;
      if (lines.length === mostLines || (lines.length > 0 && fits(longer))) {
        lines[lines.length - 1] = longer;
      } else lines.push(part);
    }
  }
  return column(
    lines.map((words) => label(words, type, width)),
    0,
  );
}

const SPOKEN: Partial<Record<IconName, string>> = { check: "Picture.Yes", cross: "Picture.No" };

/** Text after an icon, so that its colour is not all that tells yes from no. */
export function marked(
  name: IconName | undefined,
  text: Operand,
  width: number,
  type: Type = {},
  mostLines?: number,
): Piece {
  if (!name) return paragraph(text, width, type, mostLines);
  const { size = BODY, colour = "ink" } = type;
  const sign = sized(icon(name, colour, size + 1), 0, size * LEADING);
  const code = SPOKEN[name];
  const spoken = code ? about(sign, { role: "img", label: sentence(reason(code)) }) : sign;
  return row([spoken, paragraph(text, width - ICON - 3, type, mostLines)], 3, 0);
}

/** A fact about a node, such as a label or a taint. */
export function pill(name: IconName | undefined, text: Operand, width: number, colour: Colour) {
  const content = marked(name, text, width - 14, { size: SMALL, colour }, 3);
  return framed(padded(content, 7, 2.5), { fill: colour, tint: 0.1, radius: 10 });
}

const LEADING = 1.3;

function line(text: string, { size = BODY, colour = "ink", bold = false }: Type): Piece {
  const runs = text
    .replace(/\ue000( ?)\ue000/g, "$1")
    .split(STRONG)
    .map((part, index) => ({ text: part, bold: bold || index % 2 === 1 }))
    .filter((run) => run.text);
  const width = size * sum(runs.map((run) => textWidth(run.text, run.bold)));
  return { width, height: size * LEADING, mark: { tag: "text", runs, size, colour } };
}

/** What is bold in the word is bold in its parts. */
function partsOf(word: string, breaks: RegExp): string[] {
  let open = "";
  return word.split(breaks).map((part) => {
    const begun = open + part;
    open = begun.split(STRONG).length % 2 ? "" : STRONG;
    return begun + open;
  });
}
