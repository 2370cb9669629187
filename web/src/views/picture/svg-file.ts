// A picture as the text of an SVG file, which needs no script and no font of its own.
import { markupText } from "../../base/escape.ts";
import { type Colour, lightOrDark, PALETTE } from "./palette.ts";
import type { Piece } from "./pieces.ts";
import { type Attributes, type Shape, shapesOf } from "./shapes.ts";
import { FONT } from "./text-width.ts";

/**
 * A file is light wherever styles are not understood, and in print. Inline, a style sheet would
 * break the page's content policy, so each colour follows the page's `color-scheme` by itself.
 */
export type Medium = "file" | "inline";

export interface Still {
  medium: Medium;
  title: string;
  description: string;
  /** The tag of the text's language. */
  lang?: string;
}

/** A viewer that is no browser may not look for a font with these letters by itself. */
const CHINESE_FONTS = '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC"';

export function svgOf(piece: Piece, { medium, title, description, lang = "en" }: Still): string {
  const font = lang === "zh-Hans" ? FONT.replace("sans-serif", `${CHINESE_FONTS}, $&`) : FONT;
  const isFile = medium === "file";
  const [width, height] = [Math.ceil(piece.width), Math.ceil(piece.height)];
  const root = written({
    xmlns: "http://www.w3.org/2000/svg",
    viewBox: `0 0 ${width} ${height}`,
    ...(isFile ? { class: "schedscope", width, height } : { width: "100%" }),
    role: "img",
    [isFile ? "xml:lang" : "lang"]: lang,
    "font-family": font.replaceAll('"', "'"),
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
  const paint = isFile ? (colour: Colour) => PALETTE[colour][0] : lightOrDark;
  const body = shapesOf(piece, paint).flatMap(linesOf).join("\n");
  return [
    `<svg ${root}>`,
    `<title>${markupText(title)}</title>`,
    `<desc>${markupText(description)}</desc>`,
    ...(isFile ? [darkStyle(body)] : []),
    body,
    "</svg>\n",
  ].join("\n");
}

function linesOf(shape: Shape): string[] {
  if (shape.tag === "g") return shape.children.flatMap(linesOf);
  if (shape.tag !== "text") return [`<${shape.tag} ${written(shape.attributes)}/>`];
  // Escaping trims, and the spaces between runs must stay.
  const runs = shape.runs.map(({ text, bold }) => {
    const escaped = text.replace(/\S+/g, markupText).replace(/\s+/g, " ");
    return bold ? `<tspan font-weight="bold">${escaped}</tspan>` : escaped;
  });
  return [`<text ${written(shape.attributes)}>${runs.join("")}</text>`];
}

function darkStyle(body: string): string {
  const rules = Object.values(PALETTE).flatMap(([light, dark]) =>
    ["fill", "stroke"]
      .filter((use) => body.includes(`${use}="${light}"`))
      .map((use) => `.schedscope [${use}="${light}"]{${use}:${dark}}`),
  );
  return `<style>@media screen and (prefers-color-scheme:dark){${rules.join("")}}</style>`;
}

function written(attributes: Attributes): string {
  return Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}="${value}"`)
    .join(" ");
}
