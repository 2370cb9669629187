import { writeFile } from "node:fs/promises";
import { dirname, extname, relative, sep } from "node:path";
import { LAYERS } from "../../engine/scenario.ts";
import type { Input } from "../../input/read.ts";
import { accountOf, type Account } from "../../views/render/account.ts";
import { htmlOf, markdownOf } from "../../views/render/prose.ts";
import { type FigureOptions, svgOfRun, WIDTHS } from "../../views/render/svg.ts";
import { type Command, UsageError } from "./arguments.ts";

/** `picture` is the relative address of the SVG file, if one is written. */
type Format = (account: Account, figure: FigureOptions, picture?: string) => Promise<string>;

/** By the extension of its files. */
const FORMATS: Record<string, Format> = {
  md: (account, _, picture) => Promise.resolve(markdownOf(account, picture)),
  svg: ({ run }, figure) => svgOfRun(run, figure),
  html: async (account, figure) =>
    htmlOf(account, await svgOfRun(account.run, { ...figure, medium: "inline" })),
};

/** `schedscope render`. Resolves to what is left for standard output. */
export async function render(input: Input, command: Command): Promise<string> {
  const { format, out, allowCode } = command;
  if (format && out.length > 0)
    throw new UsageError("with --out, the file's name gives the format");
  const figure = figureOptions(command);
  const formatOf = (name: string) => {
    if (Object.hasOwn(FORMATS, name)) return FORMATS[name];
    throw new UsageError(`"${name}" is no format; use ${Object.keys(FORMATS).join(", ")}`);
  };
  const files = out.map((path) => ({ path, write: formatOf(extname(path).slice(1)) }));
  const print = formatOf(format === "markdown" ? "md" : (format ?? "md"));

  const account = await accountOf(input, allowCode);
  // A wrong step or pod is refused in any format, and before any file is written.
  if (figure.step !== undefined || figure.pod) await svgOfRun(account.run, figure);
  const picture = out.find((path) => extname(path) === ".svg");
  for (const { path, write } of files) {
    const address = picture && relative(dirname(path), picture).replaceAll(sep, "/");
    await writeFile(path, await write(account, figure, address)).catch(({ message }: Error) => {
      throw new Error(`cannot write the output: ${message}`);
    });
  }
  return files.length > 0 ? "" : print(account, figure);
}

function figureOptions(command: Command): FigureOptions {
  const [step, width] = (["step", "width"] as const).map((option) => {
    const text = command[option];
    if (text && !/^\d+$/.test(text)) throw new UsageError(`--${option} takes a number`);
    return text ? Number(text) : undefined;
  });
  if (width !== undefined && (width < WIDTHS.least || width > WIDTHS.most))
    throw new UsageError(`--width takes from ${WIDTHS.least} to ${WIDTHS.most} pixels`);
  const layers = command.layers?.trim().split(/\s*,\s*|\s+/);
  const unknown = layers?.find((name) => !LAYERS.some((layer) => layer === name));
  if (unknown !== undefined)
    throw new UsageError(`"${unknown}" is no layer; use ${LAYERS.join(", ")}`);
  return { step, width, layers, pod: command.pod, bare: command.bare };
}
