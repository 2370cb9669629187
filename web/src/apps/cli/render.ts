import { dirname, extname, relative, sep } from "node:path";
import { ENGLISH } from "../../base/reason.ts";
import type { DecodedMessage } from "../../engine/messages.ts";
import { LAYERS } from "../../engine/scenario.ts";
import type { Input } from "../../input/read.ts";
import { linesAsMarkdown } from "../../model/diagnosis/markdown.ts";
import { outlineMessage } from "../../model/diagnosis/messages.ts";
import type { CaseInput } from "../../model/diagnosis/pasted.ts";
import { svgOfMessages } from "../../views/render/messages.ts";
import { accountOf } from "../../views/render/account.ts";
import { htmlOf, markdownImage, markdownOf } from "../../views/render/prose.ts";
import { type FigureOptions, svgOfRun, WIDTHS } from "../../views/render/svg.ts";
import { type Command, UsageError } from "./arguments.ts";
import { writeOutput } from "./files.ts";
import { translationOf } from "./language.ts";

const FORMATS = ["md", "svg", "html"] as const;

/** By the extension of its files. `picture` is the relative address of the SVG file, if one is written. */
type Writers = Record<(typeof FORMATS)[number], (picture?: string) => string | Promise<string>>;

/** `schedscope render`. Resolves to what is left for standard output. */
export async function render(input: CaseInput, command: Command): Promise<string> {
  const { format, out, allowCode } = command;
  if (format && out.length > 0)
    throw new UsageError("with --out, the file's name gives the format");
  const figure = { ...figureOptions(command), translation: await translationOf(command) };
  const files = out.map((path) => ({ path, format: formatOf(extname(path).slice(1)) }));
  const printed = formatOf(format === "markdown" ? "md" : (format ?? "md"));

  const { basis, messages = [] } = input.known ?? {};
  if (basis === "messages" && figure.translation !== ENGLISH)
    throw new UsageError(
      "pasted messages are explained only in English; leave out --lang and --catalogue",
    );
  const writers =
    basis === "messages" ? ofMessages(messages, figure) : await ofRun(input, figure, allowCode);
  const picture = out.find((path) => extname(path) === ".svg");
  for (const { path, format } of files) {
    const address = picture && relative(dirname(path), picture).replaceAll(sep, "/");
    await writeOutput(path, await writers[format](address));
  }
  return files.length > 0 ? "" : writers[printed]();
}

function formatOf(name: string): keyof Writers {
  const format = FORMATS.find((known) => known === name);
  if (!format) throw new UsageError(`"${name}" is no format; use ${FORMATS.join(", ")}`);
  return format;
}

async function ofRun(input: Input, figure: FigureOptions, allowCode: boolean): Promise<Writers> {
  const account = await accountOf(input, allowCode, figure.translation);
  // A wrong step or pod is refused in any format, and before any file is written.
  if (figure.step !== undefined || figure.pod) await svgOfRun(account.run, figure);
  return {
    md: (picture) => markdownOf(account, picture),
    svg: () => svgOfRun(account.run, figure),
    html: async () => htmlOf(account, await svgOfRun(account.run, { ...figure, medium: "inline" })),
  };
}

function ofMessages(messages: DecodedMessage[], figure: FigureOptions): Writers {
  const misplaced = (["step", "pod", "layers"] as const).find((name) => figure[name] !== undefined);
  if (misplaced)
    throw new UsageError(`--${misplaced} needs a run, and the input has only messages`);
  return {
    md: (picture) =>
      (picture ? `${markdownImage(picture)}\n\n` : "") +
      linesAsMarkdown(messages.flatMap(outlineMessage)),
    svg: () => svgOfMessages(messages, figure),
    html: () => svgOfMessages(messages, { ...figure, medium: "inline" }),
  };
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
