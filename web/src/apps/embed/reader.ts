// Stands in for `model/reading/reader.ts` in the embed, which may not start a Worker.
import type { Refusal } from "../../engine/refusal.ts";
import { checked } from "../../input/controls/check.ts";
import { readInput, type Input, type Source } from "../../input/read.ts";

export function read(sources: Source[]): Promise<Input> {
  return new Promise((resolve) => resolve(checked(readInput(sources))));
}

export async function placeRefusal(sources: Source[], refusal: Refusal): Promise<Error> {
  return (await read(sources)).place(refusal);
}
