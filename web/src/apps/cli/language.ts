// `--lang`, `--catalogue` and `schedscope catalogue`.
import { readFile } from "node:fs/promises";
import { type Catalogue, ENGLISH, type Translation } from "../../base/reason.ts";
import { InputError } from "../../input/input-error.ts";
import { catalogueIn } from "../../model/languages/catalogue-file.ts";
import { faultsIn } from "../../model/languages/check.ts";
import { isFor, LANGUAGES, shippedFor } from "../../model/languages/languages.ts";
import { type Command, UsageError } from "./arguments.ts";
import { type File, readSources } from "./files.ts";

export async function translationOf({ lang = "en", catalogue }: Command): Promise<Translation> {
  const shipped = await ours(lang);
  if (!catalogue) return shipped ?? refuse(lang, "or give a translation with --catalogue");
  const own = (await readSources([catalogue])).map(catalogueOf);
  const tag = shipped?.lang ?? isFor(lang, lang);
  if (!tag) throw new UsageError(`"${lang}" is no language tag; write one such as de or pt-BR`);
  return { lang: tag, catalogue: Object.assign({}, shipped?.catalogue, ...own) as Catalogue };
}

/** A line for each fault. With `lang`, a file changes only some entries of ours, so none is missing. */
export async function checkCatalogues(files: File[], lang?: string): Promise<string[]> {
  if (lang && !(await ours(lang))) refuse(lang, "or leave --lang out for a whole translation");
  const [english, figure] = await Promise.all(["en.json", "figure.json"].map(built));
  return files.flatMap((file) =>
    faultsIn(catalogueOf(file), english, lang ? {} : figure).map(
      (fault) => `${file.name}: ${fault}`,
    ),
  );
}

async function ours(lang: string): Promise<Translation | undefined> {
  return isFor("en", lang) ? ENGLISH : shippedFor(lang);
}

function refuse(lang: string, otherwise: string): never {
  const known = ["en", ...Object.keys(LANGUAGES)].join(", ");
  throw new UsageError(`there is no catalogue for "${lang}"; use ${known}, ${otherwise}`);
}

function catalogueOf({ name, content }: File): Catalogue {
  try {
    return catalogueIn(content);
  } catch (error) {
    throw new InputError(`this is no catalogue: ${(error as Error).message}`, { source: name });
  }
}

async function built(name: string): Promise<Catalogue> {
  return catalogueIn(await readFile(new URL(`../catalogue/${name}`, import.meta.url)));
}
