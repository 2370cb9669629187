import type { Manifest } from "../../../engine/scenario.ts";
import { patchTemplate, scale, showLabels, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { onlyPlacementOf, probed, replicasRun } from "../goals.ts";
import { drawApps, drawLabels, drawWorkers, HOSTNAME } from "../names.ts";
import { clusterOf, deployment, requirement, requiringNodes } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const requiredAffinity: Topic = {
  title: "Required node affinity",
  lesson: "terms",
  reference: "concepts/scheduling-eviction/assign-pod-node",
  variants: { oneOfTwoValues, allButOneValue, eitherLabel, aboveANumber },
};

type Labels = Record<string, string>;

interface Condition {
  /** Completes "only on nodes". */
  words: string;
  /** The labels of nodes that meet it, and of nodes that do not. */
  meeting: Labels[];
  failing: Labels[];
  terms: Manifest[][];
  otherTerms: Manifest[][];
  mistake: { text: string; terms: Manifest[][] };
  explain: string;
}

function oneOfTwoValues(draw: Draw): Question {
  const [{ key, values }] = drawLabels(draw);
  const [a, b, c] = values;
  return restrictTo(draw, {
    words: say`whose label ${key} is ${a} or ${b}`,
    meeting: [{ [key]: a }, { [key]: b }],
    failing: [{ [key]: c }, {}],
    terms: [[requirement(key, "In", a, b)]],
    otherTerms: [[requirement(key, "In", a)], [requirement(key, "In", b)]],
    mistake: { text: "Rule out only the third value", terms: [[requirement(key, "NotIn", c)]] },
    explain: say`${"In"} takes a list of values, which a ${"nodeSelector"} cannot.`,
  });
}

function allButOneValue(draw: Draw): Question {
  const [{ key, values }] = drawLabels(draw);
  const [a, b, c] = values;
  const both = [requirement(key, "Exists"), requirement(key, "NotIn", c)];
  return restrictTo(draw, {
    words: say`that have the label ${key}, with any value but ${c}`,
    meeting: [{ [key]: a }, { [key]: b }, { [key]: "other" }],
    failing: [{ [key]: c }, {}],
    terms: [both],
    otherTerms: [both.toReversed()],
    mistake: { text: "Use `NotIn` alone", terms: [[requirement(key, "NotIn", c)]] },
    explain: say`${"NotIn"} also matches a node without the label, so it needs ${"Exists"} beside it.
      All expressions of one term must match.`,
  });
}

function eitherLabel(draw: Draw): Question {
  const [first, second] = drawLabels(draw);
  const [a, b] = [first, second].map(({ key, values }) => requirement(key, "In", values[0]));
  const labels = (one: number, other: number) => ({
    [first.key]: first.values[one],
    [second.key]: second.values[other],
  });
  return restrictTo(draw, {
    words: say`that have ${`${first.key}=${first.values[0]}`}, or ${`${second.key}=${second.values[0]}`}, or both`,
    meeting: [labels(0, 1), labels(1, 0), labels(0, 0)],
    failing: [labels(1, 1), labels(2, 2)],
    terms: [[a], [b]],
    otherTerms: [[b], [a]],
    mistake: { text: "Put both expressions in one term", terms: [[a, b]] },
    explain: say`One of the ${"nodeSelectorTerms"} is enough, while all expressions within a term must
      match. So each label gets its own term.`,
  });
}

function aboveANumber(draw: Draw): Question {
  const key = draw.pick(["generation", "cores", "firmware"]);
  const least = draw.between(4, 8);
  const at = (value: number) => ({ [key]: `${value}` });
  return restrictTo(draw, {
    words: say`whose label ${key} is a number of ${least} or more`,
    meeting: [at(least), at(least + 2), at(least + 30)],
    failing: [at(least - 1), at(least - 3)],
    terms: [[requirement(key, "Gt", `${least - 1}`)]],
    otherTerms: [[requirement(key, "Gt", `${least}`)], [requirement(key, "In", `${least}`)]],
    mistake: { text: `Use \`Gt\` with ${least}`, terms: [[requirement(key, "Gt", `${least}`)]] },
    explain: say`${"Gt"} means greater than, so it takes the number below. The value is a string, and
      needs quotes.`,
  });
}

function restrictTo(draw: Draw, condition: Condition): Question {
  const { meeting, failing, terms, mistake } = condition;
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 4);
  const present = [...meeting.slice(0, 2), ...failing];
  const suitable = workers.slice(0, 2);
  const replicas = draw.between(3, 5);
  const requiring = (given: Manifest[][]) => patchTemplate(app, requiringNodes(...given));
  return {
    text:
      say`The pods of the Deployment ${app.name} in the namespace ${app.namespace} may run only on nodes` +
      ` ${condition.words}. This must also hold for nodes that join later.\n\n` +
      `Use node affinity, and keep the ${replicas} replicas.`,
    cluster: [
      ...clusterOf(
        app,
        Object.fromEntries(workers.map((name, i) => [name, { labels: present[i] }])),
      ),
      deployment(app, replicas),
    ],
    goals: [
      replicasRun(2, app, replicas, suitable),
      {
        points: 4,
        text: "New nodes get its pods if they meet the condition, and only then",
        ...probed(app, workers, [
          ...meeting.map((labels) => ({ labels, gets: 1 })),
          ...failing.map((labels) => ({ labels, gets: 0 })),
        ]),
        missed: "Of several new nodes, a suitable one got no pod, or an unsuitable one got one.",
      },
    ],
    ...onlyPlacementOf(app),
    solution: [showLabels(...Object.keys(meeting[0])), requiring(terms), showPods(app)],
    explain: condition.explain,
    alternatives: [[requiring(condition.otherTerms)]],
    traps: {
      [mistake.text]: [requiring(mistake.terms)],
      "List the nodes by name": [requiring([[requirement(HOSTNAME, "In", ...suitable)]])],
      "Scale to zero": [requiring(terms), scale(app, 0)],
    },
  };
}
