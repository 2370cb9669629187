// Paths as flags give them. Each function fails as kubectl does, at once or when it is used.
import type { Json } from "../../../engine/scenario.ts";
import { fail } from "../failure.ts";
import { evaluate } from "./evaluate.ts";
import { inBraces, JsonPathError, parseTemplate } from "./parse.ts";

/** For `-o jsonpath`: the values of each part of the template. */
export function compileTemplate(template: string): (object: Json) => Json[][] {
  const paths = framed(`error parsing jsonpath ${template}, `, () => parseTemplate(template));
  const frame = `error executing jsonpath ${JSON.stringify(template)}: Error executing template: `;
  return (object) => framed(frame, () => evaluate(paths, object));
}

/** For a column, `--sort-by` or `--for`: the values at one path. */
export function compilePath(path: string): (object: Json) => Json[] {
  const paths = framed("", () => parseTemplate(inBraces(path)));
  return (object) => framed("", () => evaluate(paths, object).flat());
}

function framed<Result>(frame: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof JsonPathError) fail(frame + error.message);
    throw error;
  }
}
