import { writeFile } from "node:fs/promises";
import { dirname, extname, relative, sep } from "node:path";
import type { Input } from "../../input/read.ts";
import { accountOf, type Account } from "../../views/render/account.ts";
import { htmlOf, markdownOf } from "../../views/render/prose.ts";
import { svgOf } from "../../views/render/svg.ts";
import { type Command, UsageError } from "./arguments.ts";

/** By the extension of its files. */
const FORMATS: Record<string, (account: Account, picture?: string) => string> = {
  md: markdownOf,
  svg: (account) => svgOf(account, "file"),
  html: htmlOf,
};

/** `schedscope render`. Resolves to what is left for standard output. */
export async function render(input: Input, command: Command): Promise<string> {
  const { format, out, step, allowCode } = command;
  if (format && out.length > 0)
    throw new UsageError("with --out, the file's name gives the format");
  if (step !== undefined && !/^\d+$/.test(step)) throw new UsageError("--step takes a number");
  const formatOf = (name: string) => {
    if (Object.hasOwn(FORMATS, name)) return FORMATS[name];
    throw new UsageError(`"${name}" is no format; use ${Object.keys(FORMATS).join(", ")}`);
  };
  const files = out.map((path) => ({ path, write: formatOf(extname(path).slice(1)) }));
  const print = formatOf(format === "markdown" ? "md" : (format ?? "md"));

  const account = await accountOf(input, allowCode, step === undefined ? undefined : Number(step));
  const picture = out.find((path) => extname(path) === ".svg");
  for (const { path, write } of files) {
    const address = picture && relative(dirname(path), picture).replaceAll(sep, "/");
    await writeFile(path, write(account, address)).catch(({ message }: Error) => {
      throw new Error(`cannot write the output: ${message}`);
    });
  }
  return files.length > 0 ? "" : print(account);
}
