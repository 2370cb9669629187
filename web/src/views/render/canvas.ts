// Shapes and text in SVG, in colours that have a light and a dark form.
import { markupText } from "../../base/escape.ts";

/** The colours of views/theme.ts. */
export const PALETTE = {
  paper: ["#ffffff", "#15181d"],
  wash: ["#f6f7f9", "#1c2027"],
  ink: ["#1a1f27", "#e6e9ee"],
  muted: ["#59626f", "#9ba5b3"],
  rule: ["#dde1e7", "#30363f"],
  edge: ["#868f9c", "#707b8a"],
  accent: ["#1d5bd1", "#86b2ff"],
  bad: ["#b3301f", "#ff9a8a"],
  warn: ["#855400", "#e9bd66"],
  "hue-0": ["#3f7fd6", "#6ea4ee"],
  "hue-1": ["#d9822b", "#e9a055"],
  "hue-2": ["#2a9d8f", "#4fc0b2"],
  "hue-3": ["#9467c9", "#b592e3"],
  "hue-4": ["#cf5c8d", "#e585ae"],
  "hue-5": ["#7f9a2e", "#a5c054"],
  "hue-6": ["#96705b", "#bd9782"],
  "hue-7": ["#64748b", "#94a3b8"],
} satisfies Record<string, [light: string, dark: string]>;

export type Colour = keyof typeof PALETTE;

/**
 * A file is light wherever styles are not understood, and in print. Inline, a style sheet would
 * break the page's content policy, so each colour follows the page's `color-scheme` by itself.
 */
export type Medium = "file" | "inline";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Look {
  fill?: Colour;
  stroke?: Colour;
  radius?: number;
  dashed?: boolean;
  /** The fill's opacity. */
  tint?: number;
  thick?: boolean;
}

interface Type {
  size?: number;
  colour?: Colour;
  bold?: boolean;
  /** The text ends at `x`. */
  end?: boolean;
  /** What is wider is cut short. */
  room?: number;
}

const TYPE_SIZE = 11.5;

export class Canvas {
  readonly #medium: Medium;
  readonly #shapes: string[] = [];

  constructor(medium: Medium) {
    this.#medium = medium;
  }

  rect(box: Box, look: Look): void {
    this.#shapes.push(this.#rect(box, look));
  }

  /** Keeps a place below what is drawn next, for a box whose height is not known yet. */
  backdrop(look: Look): (box: Box) => void {
    const index = this.#shapes.push("") - 1;
    return (box) => (this.#shapes[index] = this.#rect(box, look));
  }

  /** `y` is the baseline. */
  text(x: number, y: number, text: string, type: Type = {}): void {
    const { size = TYPE_SIZE, colour = "ink", bold, end, room = Infinity } = type;
    const look = attributes({
      x,
      y,
      fill: this.#paint(colour),
      "font-size": size,
      "font-weight": bold ? 600 : undefined,
      "text-anchor": end ? "end" : undefined,
    });
    this.#shapes.push(`<text ${look}>${markupText(shortened(text, room, type))}</text>`);
  }

  svg(width: number, height: number, title: string, description: string): string {
    const file = this.#medium === "file";
    const root = attributes({
      xmlns: "http://www.w3.org/2000/svg",
      viewBox: `0 0 ${width} ${height}`,
      ...(file ? { class: "schedscope", width, height } : { width: "100%" }),
      role: "img",
      "font-family": "system-ui, Helvetica, Arial, sans-serif",
    });
    const dark = Object.values(PALETTE).flatMap(([light, dark]) =>
      ["fill", "stroke"].map((use) => `.schedscope [${use}="${light}"]{${use}:${dark}}`),
    );
    const style = `<style>@media screen and (prefers-color-scheme:dark){${dark.join("")}}</style>`;
    return [
      `<svg ${root}>`,
      `<title>${markupText(title)}</title>`,
      `<desc>${markupText(description)}</desc>`,
      ...(file ? [style] : []),
      ...this.#shapes,
      "</svg>\n",
    ].join("\n");
  }

  #rect(box: Box, { fill, stroke, radius, dashed, tint, thick }: Look): string {
    return `<rect ${attributes({
      ...box,
      rx: radius,
      fill: fill ? this.#paint(fill) : "none",
      "fill-opacity": tint,
      stroke: stroke && this.#paint(stroke),
      "stroke-width": thick ? 2 : undefined,
      "stroke-dasharray": dashed ? "3 2" : undefined,
    })}/>`;
  }

  #paint(colour: Colour): string {
    const [light, dark] = PALETTE[colour];
    return this.#medium === "file" ? light : `light-dark(${light},${dark})`;
  }
}

/** The reader's font is unknown, so this errs on the wide side. */
export function widthOf(text: string, { size = TYPE_SIZE, bold }: Type = {}): number {
  const ems = (letter: string) =>
    /[ijlft.,:;' |/()-]/.test(letter) ? 0.36 : /[mwMW@%]|[^\0-\u052f]/.test(letter) ? 1 : 0.64;
  return [...text].reduce((sum, letter) => sum + ems(letter), 0) * size * (bold ? 1.1 : 1);
}

/** Generated names differ at their ends, so the middle goes. */
export function shortened(text: string, room: number, type?: Type): string {
  if (widthOf(text, type) <= room) return text;
  const letters = [...text];
  const tail = `…${letters.slice(-5).join("")}`;
  const head = letters.slice(0, -5).slice(0, room);
  while (head.length > 0 && widthOf(head.join("") + tail, type) > room) head.pop();
  return head.join("") + tail;
}

/** The last line takes all that is left, to be cut short. */
export function wrapped(text: string, room: number, most: number, type?: Type): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length === most || (lines.length > 0 && widthOf(longer, type) <= room)) {
      lines[lines.length - 1] = longer;
    } else lines.push(word);
  }
  return lines;
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}="${typeof value === "number" ? +value.toFixed(2) : value}"`)
    .join(" ");
}
