// The course's lessons, and a runner for any lesson, on a real engine.
import { readdirSync, readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { LessonFile } from "../../web/src/model/lessons/lesson-file.ts";
import { LessonRunner } from "../../web/src/model/lessons/lesson-runner.ts";
import { Consent } from "../../web/src/model/store/consent.ts";
import { newEngine } from "../support/engines.mjs";

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

export const COURSE = readdirSync(fromRoot("examples/lessons"))
  .sort()
  .map((name) => ({
    name,
    file: new LessonFile(readFileSync(fromRoot("examples/lessons", name)), name),
  }));

const engine = newEngine({ allowCode: true });
const consent = Object.assign(new Consent(), { ask: async () => true });

export const runnerOf = (file) => new LessonRunner(file, engine, consent);
