// A site's or a user's own catalogue, and what may be wrong with it.
import type { Catalogue } from "../../base/reason.ts";
import { decode } from "../../input/decode.ts";
import { checkedCatalogue } from "../library/catalogue-option.ts";

/** Throws an `Error` that says why the content is not JSON with sentences by code. */
export function catalogueIn(content: string | Uint8Array): Catalogue {
  const text = typeof content === "string" ? content : decode(content);
  return checkedCatalogue(parsed(text)) ?? {};
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`it is not JSON (${(cause as Error).message})`, { cause });
  }
}
