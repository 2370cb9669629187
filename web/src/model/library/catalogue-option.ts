import { type Catalogue, reasonsIn } from "../../base/reason.ts";
import { InputError } from "../../input/input-error.ts";
import { isMapping } from "../../input/values.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** A caller's `catalogue`. Throws an `InputError`, in English, unless it is sentences by code. */
export function checkedCatalogue(given: unknown): Catalogue | undefined {
  if (given === undefined) return undefined;
  if (!isMapping(given))
    throw new InputError(reason("CatalogueOption.NotAnObject"), { field: "catalogue" });
  for (const [code, pattern] of Object.entries(given)) {
    if (typeof pattern === "string") continue;
    throw new InputError(reason("CatalogueOption.NotText"), { field: `catalogue.${code}` });
  }
  return given as Catalogue;
}
