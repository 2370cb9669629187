import autoscaling from "../../../../examples/lessons/autoscaling.yaml";
import backoff from "../../../../examples/lessons/backoff.yaml";
import binPacking from "../../../../examples/lessons/bin-packing.yaml";
import budgets from "../../../../examples/lessons/budgets.yaml";
import drain from "../../../../examples/lessons/drain.yaml";
import exam from "../../../../examples/lessons/exam.yaml";
import extensionPoints from "../../../../examples/lessons/extension-points.yaml";
import firstPod from "../../../../examples/lessons/first-pod.yaml";
import firstProblem from "../../../../examples/lessons/first-problem.yaml";
import fragments from "../../../../examples/lessons/fragments.yaml";
import gangs from "../../../../examples/lessons/gangs.yaml";
import hints from "../../../../examples/lessons/hints.yaml";
import labels from "../../../../examples/lessons/labels.yaml";
import noMoving from "../../../../examples/lessons/no-moving.yaml";
import nodeName from "../../../../examples/lessons/node-name.yaml";
import pending from "../../../../examples/lessons/pending.yaml";
import plugin from "../../../../examples/lessons/plugin.yaml";
import podAffinity from "../../../../examples/lessons/pod-affinity.yaml";
import priority from "../../../../examples/lessons/priority.yaml";
import quotas from "../../../../examples/lessons/quotas.yaml";
import requests from "../../../../examples/lessons/requests.yaml";
import scaleDown from "../../../../examples/lessons/scale-down.yaml";
import skew from "../../../../examples/lessons/skew.yaml";
import sleep from "../../../../examples/lessons/sleep.yaml";
import surge from "../../../../examples/lessons/surge.yaml";
import terms from "../../../../examples/lessons/terms.yaml";
import tolerations from "../../../../examples/lessons/tolerations.yaml";
import volumes from "../../../../examples/lessons/volumes.yaml";
import weights from "../../../../examples/lessons/weights.yaml";
import zoneLoss from "../../../../examples/lessons/zone-loss.yaml";
import { LessonFile } from "../lessons/lesson-file.ts";

export interface Track {
  title: string;
  description: string;
  files: LessonFile[];
}

const read = (...texts: string[]) => texts.map((text) => new LessonFile(text));

/** Links and stored progress know a lesson by its name, so it may move between tracks. */
export const TRACKS: Track[] = [
  {
    title: "First steps",
    description:
      "You know what a pod is. Learn how it gets a node, and why it sometimes gets none.",
    files: read(firstPod, requests, labels, pending, tolerations, noMoving),
  },
  {
    title: "Placing workloads",
    description: "For people who write manifests: affinity, spreading, volumes and gangs.",
    files: read(terms, weights, nodeName, podAffinity, surge, skew, volumes, gangs),
  },
  {
    title: "Operating a cluster",
    description: "For people who run one: capacity, priority, quotas, autoscaling and failures.",
    files: read(
      fragments,
      binPacking,
      priority,
      drain,
      budgets,
      quotas,
      autoscaling,
      scaleDown,
      zoneLoss,
      exam,
    ),
  },
  {
    title: "Inside the scheduler",
    description: "The framework, the queue, and a plugin of your own.",
    files: read(extensionPoints, firstProblem, sleep, hints, backoff, plugin),
  },
];

/** Each track in turn. */
export const COURSE = TRACKS.flatMap(({ files }) => files);

/** As in "First steps, 2 of 6". Nothing for a lesson that is not part of the course. */
export function placeOf(file: LessonFile): string | undefined {
  const track = TRACKS.find(({ files }) => files.includes(file));
  return track && `${track.title}, ${track.files.indexOf(file) + 1} of ${track.files.length}`;
}
