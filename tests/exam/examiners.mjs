// Every variant of every topic, and an examiner for any task, on a real engine.
import { readInput } from "../../web/src/input/read.ts";
import { Draw } from "../../web/src/model/exam/draw.ts";
import { Examiner } from "../../web/src/model/exam/examiner.ts";
import { AREAS } from "../../web/src/model/exam/paper.ts";
import { newEngine } from "../support/engines.mjs";

export const engine = newEngine();
export const read = async (sources) => readInput(sources);
export const examinerOf = (question) => new Examiner(question, engine, read);

export const VARIANTS = AREAS.flat().flatMap(({ title, variants }) =>
  Object.entries(variants).map(([variant, make]) => ({
    name: `${title}: ${variant}`,
    withSeed: (seed) => make(new Draw(`${variant} ${seed}`)),
  })),
);

export const questionOf = (variant, seed = 1) =>
  VARIANTS.find(({ name }) => name.endsWith(`: ${variant}`)).withSeed(seed);
