import type { Refusal } from "../../engine/refusal.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { isList, unpack } from "../../input/assemble.ts";
import { figureRefusal } from "../../input/controls/check.ts";
import { decode } from "../../input/decode.ts";
import { type Document, textDocuments } from "../../input/documents.ts";
import { InputError } from "../../input/input-error.ts";
import { type Path, Text } from "../../input/text.ts";
import { isMapping } from "../../input/values.ts";
import { LESSON } from "../schema/lesson.mjs";
import { type Claim, type Exercise, exercisesOf, type Lesson, stepsOf, storyOf } from "./lesson.ts";
import { misfit } from "./shape.ts";

/** It is read on the page's own thread. */
const LONGEST = 1_000_000;
const FIELDS_OF_MANIFESTS = ["cluster", "apply", "edit"];

/** Throws `InputError`. */
export function lessonText(content: string | Uint8Array, source?: string): string {
  if (content.length > LONGEST) {
    throw new InputError(`a lesson holds at most ${LONGEST / 1e6} MB; use a smaller cluster`, {
      source,
    });
  }
  return decode(content);
}

/** A lesson within a file that may hold more. Its faults get their places in that file. */
export interface Excerpt {
  text: string;
  document: Document;
}

function soleDocument(content: string | Uint8Array, source?: string): Excerpt {
  const text = lessonText(content, source);
  const [document, second] = textDocuments(new Text(source, text));
  if (!document) throw new InputError("this is empty; a lesson has `kind: Lesson`", { source });
  if (second) {
    throw new InputError("a lesson is one document; remove this one", second.locate([]).place);
  }
  return { text, document };
}

/** A release in place of the lesson's own, and the option that names it. */
export interface ReleaseOption {
  name: string;
  field: string;
}

/** A lesson whose form has been checked. Its scenarios are checked as they are played. */
export class LessonFile {
  readonly text: string;
  readonly lesson: Lesson;
  readonly exercises: Exercise[];
  readonly #document: Document;
  readonly #release: ReleaseOption | undefined;
  /** Where each map and list is written. */
  readonly #paths: Map<object, Path>;

  /** Throws `InputError`. */
  constructor(content: string | Uint8Array | Excerpt, source?: string, release?: ReleaseOption) {
    this.#release = release;
    const isExcerpt = typeof content === "object" && "document" in content;
    const { text, document } = isExcerpt ? content : soleDocument(content, source);
    this.text = text;
    this.#document = document;
    const fault = misfit(document.value, LESSON);
    if (fault) throw this.#errorAt(fault.path, fault.message);
    this.#paths = pathsIn(document.value);
    this.#openLists();
    this.lesson = document.value as Lesson;
    this.exercises = exercisesOf(this.lesson, release?.name);
    for (const exercise of this.exercises) this.#checkMeaning(exercise);
    this.#checkFigures();
    for (const exercise of this.exercises) this.#checkComparedFigure(exercise);
  }

  /** An error at a part of the lesson, or at a field below it. */
  errorIn(part: object, message: string, ...below: Path): InputError {
    return this.#errorAt([...(this.#paths.get(part) ?? []), ...below], message);
  }

  /** Finds where the author wrote what the engine refused in a scenario made from this lesson. */
  place({ message, path }: Refusal, scenario: Scenario): InputError {
    if (this.#release && path[0] === "kubernetes" && scenario.kubernetes === this.#release.name)
      return new InputError(message, { field: this.#release.field });
    const paths = this.#paths;
    const field = (value: unknown, key: string | number) => (value as Container | null)?.[key];
    // A top-level field has been copied out of the map that it was written in.
    const top = field(scenario, path[0]);
    const holder = [...paths.keys()].find(
      (one) => top !== undefined && field(one, path[0]) === top,
    );
    let found = [...((holder && paths.get(holder)) ?? ["scenario"]), ...path];
    let value: unknown = scenario;
    for (const [depth, key] of path.entries()) {
      value = field(value, key);
      const written = paths.get(value as object);
      if (written) found = [...written, ...path.slice(depth + 1)];
    }
    return this.#errorAt(found, message);
  }

  /** Puts the objects of a List in its place, as a scenario's reader does. */
  #openLists(): void {
    for (const [holder, path] of [...this.#paths] as [Container, Path][]) {
      for (const field of FIELDS_OF_MANIFESTS) {
        const value = holder[field];
        if (![value].flat().some(isList)) continue;
        const objects = unpack({ document: this.#document, path: [...path, field], value });
        holder[field] = objects.map((object) => object.value);
        for (const object of objects)
          if (isMapping(object.value)) this.#paths.set(object.value, object.path);
      }
    }
  }

  #checkMeaning(exercise: Exercise): void {
    const predict = "predict" in exercise ? exercise.predict : undefined;
    if (predict && !predict.pod === !predict.choices) {
      throw this.errorIn(predict, "give either `pod` or `choices`");
    }
    for (const choice of predict?.choices ?? []) {
      if (!choice.expect === (choice.right === undefined)) {
        throw this.errorIn(choice, "give either `expect` or `right`");
      }
    }
    const timed = "fix" in exercise && exercise.fix.goals.find((one) => one.trial && "at" in one);
    if (timed) throw this.errorIn(timed, "a trial is judged at its end; remove this", "at");
    const last = stepsOf(exercise.start).length + (predict?.steps.length ?? 0);
    const claims: Partial<Claim>[] =
      "fix" in exercise ? exercise.fix.goals : (predict?.choices ?? []);
    const late = claims.find(({ at }) => typeof at === "number" && at > last);
    if (late) throw this.errorIn(late, `this part's story ends with step ${last}`, "at");
  }

  /** Parts inherit controls, which may be for an object that only one of them has. */
  #checkFigures(): void {
    const stories = this.exercises.map((exercise) =>
      "fix" in exercise ? exercise.start : storyOf(exercise.start, exercise.predict),
    );
    const refusals = stories.map((story) => figureRefusal(story));
    for (const [part, refusal] of refusals.entries()) {
      const { figure, controls } = stories[part];
      const fits = (other: Scenario, at: number) =>
        !refusals[at] && other.figure === figure && other.controls === controls;
      if (refusal && !stories.some(fits)) throw this.place(refusal, stories[part]);
    }
  }

  /** The other run shows no controls, so those that it inherits need not fit it. */
  #checkComparedFigure(exercise: Exercise): void {
    if ("fix" in exercise || !exercise.predict.compare) return;
    const story = storyOf(exercise.start, exercise.predict);
    const differences = exercise.predict.compare.with;
    const refusal = figureRefusal({ ...story, controls: undefined, ...differences });
    if (refusal) throw this.errorIn(differences, refusal.message, ...refusal.path);
  }

  #errorAt(path: Path, message: string): InputError {
    return new InputError(message, this.#document.locate(path).place);
  }
}

/** Of every map and list. One that an alias repeats is where its anchor is. */
function pathsIn(whole: unknown): Map<object, Path> {
  const paths = new Map<object, Path>();
  const visit = (value: unknown, path: Path): void => {
    if (!(isMapping(value) || Array.isArray(value)) || paths.has(value)) return;
    paths.set(value, path);
    const entries = Array.isArray(value) ? value.entries() : Object.entries(value);
    for (const [key, inner] of entries) visit(inner, [...path, key]);
  };
  visit(whole, []);
  return paths;
}

type Container = Record<string | number, unknown>;
