// The JSON Schema of a lesson. `model/lessons/shape.ts` checks lessons against it, up to the parts that
// are a scenario's, which the core judges.
import { choice, defined, fields, flag, integer, list, text } from "./words.mjs";

const PROSE = "A blank line starts a paragraph, and `backticks` mark code.";

/** @param {string} description */
const steps = (description) => list(description, defined("step", "A step.", { type: "object" }));

/** @param {string} description */
const scenario = (description) =>
  defined("scenario", description, { type: "object", properties: { steps: steps("Its steps.") } });

/** @param {string} description */
const manifests = (description) => defined("manifests", description, { type: ["object", "array"] });

/** @param {string} description */
const expect = (description) => defined("expect", description, { type: ["object", "array"] });

const stepNumber = integer("A step's number, counted over the whole story.", { minimum: 0 });

const common = {
  title: text("The part's name in the lesson's outline."),
  scenario: scenario(
    "Starts again from the lesson's scenario, with these fields replaced. Without it, the part goes on from the one before.",
  ),
  setup: steps("Played before the learner sees the cluster."),
  text: text(`What the learner reads first. ${PROSE}`),
  explain: text(`What the learner reads afterwards. ${PROSE}`),
};

const predict = fields(
  "The learner predicts, and then watches.",
  {
    ...common,
    steps: { ...steps("Played once the learner has answered."), minItems: 1 },
    show: text("Code to show with the question, in place of what the steps do."),
    question: text("What is asked."),
    pod: text("Asks where this pod ends up. The choices are the nodes; every tied node is right."),
    choices: list(
      "The answers to choose from, in place of pod.",
      fields(
        "An answer.",
        {
          text: text("As the learner reads it."),
          expect: expect("The answer is right if this holds."),
          at: stepNumber,
          right: flag("In place of expect, where the engine cannot tell."),
        },
        { required: ["text"] },
      ),
      { minItems: 2 },
    ),
    compare: fields(
      "Afterwards, sets the run beside another.",
      {
        names: list("Of this run and the other.", { type: "string" }, { minItems: 2, maxItems: 2 }),
        with: scenario("The fields in which the other run differs."),
      },
      { required: ["names", "with"] },
    ),
  },
  { required: ["text", "steps", "question", "explain"] },
);

/** @param {string} description */
const attempt = (description) =>
  fields(
    description,
    {
      text: text("What it does, in a sentence."),
      edit: manifests("What the learner would try in the editor."),
      steps: steps("What the learner would do to the cluster."),
      scheduler: defined("scheduler", "The configuration that the learner would set."),
      plugins: defined("plugins", "The plugins that the learner would write."),
    },
    { required: ["text"] },
  );

const allowance = fields(
  "What may be done to some objects.",
  {
    kind: text("Their kind."),
    name: text("A name, or a prefix and *. Any by default."),
    namespace: text("Any by default."),
    change: list("Fields that may change, without list positions: spec.containers.resources.", {
      type: "string",
    }),
    create: flag("They may be created, with any fields but a pod's nodeName."),
    recreate: flag("They may be deleted and made again, with only the allowed changes."),
    delete: flag("They may be deleted or evicted."),
    drain: flag("These nodes may be drained."),
  },
  { required: ["kind"] },
);

const fix = fields(
  "The learner changes the cluster until the goals are met.",
  {
    ...common,
    edit: manifests("Opened in an editor, for the learner to change and try."),
    goals: list(
      "All must be met.",
      fields(
        "A goal.",
        {
          text: text("As the learner reads it."),
          expect: expect("The goal is met if this holds."),
          missed: text("Why it is not met, in place of what the engine found."),
          trial: fields("Judges it in a run out of sight, which has these steps too.", {
            before: steps("Played before the learner's."),
            after: steps("Played after the learner's."),
          }),
          at: {
            description:
              "When it must hold: after a step of the story, or always. At the end by default.",
            anyOf: [stepNumber, choice("After each of the learner's steps.", ["always"])],
          },
        },
        { required: ["text", "expect"] },
      ),
      { minItems: 1 },
    ),
    rule: text("The restrictions, as the learner reads them."),
    allow: fields("All that the learner may do, apart from waiting.", {
      objects: list("Changes to objects.", allowance),
      scheduler: flag("The scheduler's configuration may change."),
      plugins: flag("The plugins may change."),
      oneAtATime: flag(
        "Each action may touch one object, and the cluster settles before the next.",
      ),
    }),
    hints: list("Given one at a time, on request.", { type: "string" }),
    solution: attempt("A way to meet the goals. It is offered after the last hint."),
    traps: list("Wrong answers, which schedscope check shows to fail.", attempt("A wrong answer.")),
  },
  { required: ["text", "goals", "rule", "allow", "solution", "explain"] },
);

export const LESSON = fields(
  "A schedscope lesson.",
  {
    apiVersion: choice("The version of this format.", ["schedscope/v1"]),
    kind: choice("What this file is.", ["Lesson"]),
    name: text("Lower-case letters, digits and dashes, such as first-lesson.", {
      pattern: "^[a-z0-9][a-z0-9-]*$",
    }),
    title: text("The lesson's heading."),
    description: text("One line, for a list of lessons."),
    scenario: scenario("The cluster that the lesson starts from."),
    parts: list(
      "Taken in order.",
      fields("One of predict and fix.", { predict, fix }, { minProperties: 1, maxProperties: 1 }),
      { minItems: 1 },
    ),
  },
  { required: ["apiVersion", "kind", "name", "title", "scenario", "parts"] },
);
