import requests from "../../../../examples/lessons/01-requests.yaml";
import fragments from "../../../../examples/lessons/02-fragments.yaml";
import tolerations from "../../../../examples/lessons/03-tolerations.yaml";
import terms from "../../../../examples/lessons/04-terms.yaml";
import weights from "../../../../examples/lessons/05-weights.yaml";
import nodeName from "../../../../examples/lessons/06-node-name.yaml";
import noMoving from "../../../../examples/lessons/07-no-moving.yaml";
import surge from "../../../../examples/lessons/08-surge.yaml";
import skew from "../../../../examples/lessons/09-skew.yaml";
import volumes from "../../../../examples/lessons/10-volumes.yaml";
import budgets from "../../../../examples/lessons/11-budgets.yaml";
import firstProblem from "../../../../examples/lessons/12-first-problem.yaml";
import sleep from "../../../../examples/lessons/13-sleep.yaml";
import hints from "../../../../examples/lessons/14-hints.yaml";
import backoff from "../../../../examples/lessons/15-backoff.yaml";
import priority from "../../../../examples/lessons/16-priority.yaml";
import plugin from "../../../../examples/lessons/17-plugin.yaml";
import exam from "../../../../examples/lessons/18-exam.yaml";
import { LessonFile } from "../lessons/lesson-file.ts";

const chapter = (title: string, ...texts: string[]) => ({
  title,
  files: texts.map((text) => new LessonFile(text)),
});

export const CHAPTERS = [
  chapter("Where a pod goes", requests, fragments, tolerations, terms, weights, nodeName),
  chapter("Pods among other pods", noMoving, surge, skew, volumes, budgets),
  chapter("While a pod waits", firstProblem, sleep, hints, backoff, priority),
  chapter("On your own", plugin, exam),
];

/** In the order in which they are numbered. */
export const COURSE = CHAPTERS.flatMap(({ files }) => files);
