// `readInput` in a Worker, since a pasted cluster can take seconds to parse.
import { startWorker } from "#site/places";
import type { Refusal } from "../../engine/refusal.ts";
import { Remote } from "../../engine/remote.ts";
import { InputError, type Place, type Why } from "../../input/input-error.ts";
import type { Input, Source } from "../../input/read.ts";
import type { PackedInput, ReaderQuestion } from "./reader-worker.ts";

const reader = new Remote<ReaderQuestion>(
  () => startWorker("reader"),
  ({ name, message, why, place }) =>
    name === "InputError" ? new InputError(why as Why, place as Place) : new Error(message),
);

type Read = Omit<Input, "place">;

/** Rejects with an `InputError`. With `packs`, a whole large cluster comes back packed. */
export function read(sources: Source[]): Promise<Read>;
export function read(sources: Source[], packs?: boolean): Promise<Read | PackedInput>;
export function read(sources: Source[], packs?: boolean): Promise<unknown> {
  return reader.ask({ sources, packs });
}

/** The engine's refusal of what was read from `sources`, with its line and column. */
export function placeRefusal(sources: Source[], { message, path }: Refusal): Promise<Error> {
  return reader
    .ask({ sources, refusal: { message, path } })
    .catch((placed: Error) => placed) as Promise<Error>;
}
