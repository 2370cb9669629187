import type { Manifest } from "../../../../engine/scenario.ts";
import type { Moment } from "../../cluster.ts";
import { FILENAME, SELECTOR, TIMEOUT, type Command } from "../../command.ts";
import { fail } from "../../failure.ts";
import type { Flags } from "../../flags.ts";
import { at, conditionOf, nameOf, targetOf, text } from "../../json.ts";
import { waitUntil } from "../wait.ts";
import { findRolling, ROLLING } from "./switches.ts";

const watches = (flags: Flags) => flags.text("watch") === undefined || flags.on("watch");

export const status: Command = {
  name: "rollout status",
  summary: "Follow a rollout until it is done",
  examples: ["deployment/web", "statefulset db --timeout=5m"],
  flags: ["-w, --watch", TIMEOUT, SELECTOR, FILENAME],
  takes: ROLLING,
  readsOnly: true,
  watches,
  async run(call) {
    const { flags, cluster } = call;
    const objects = await findRolling(call);
    const moments = watches(flags) ? cluster.momentsToCome() : [];
    if (watches(flags)) cluster.skipToEnd();
    for (const object of objects) {
      const lineAt = async (moment: Moment) => {
        const [present] = await moment.objects(targetOf(object));
        return progressOf(present ?? fail("object has been deleted"));
      };
      const isDone = (line: string) => !/^waiting/i.test(line);
      let line = "";
      const tell = (next: string) => {
        if (next !== line) call.print((line = next));
      };
      for (const moment of moments) {
        const next = await lineAt(moment);
        // A change that the controller has yet to see reads as done.
        if (!isDone(next)) tell(next);
      }
      tell(await lineAt(cluster));
      if (isDone(line) || !watches(flags)) continue;
      const timeout = flags.duration("timeout");
      const note = "The rollout is stuck. kubectl get pods and kubectl events show why.";
      if (!timeout) {
        call.note(`${note} Real kubectl would wait here until Ctrl+C.`);
        return 1;
      }
      if (!(await waitUntil(call, timeout, async (moment) => isDone(await lineAt(moment)))))
        fail("timed out waiting for the condition", note);
      tell(await lineAt(cluster));
    }
    return 0;
  },
};

function progressOf(workload: Manifest): string {
  const count = (key: string) => Number(text(workload, `status.${key}`, "0"));
  const describe = PROGRESS.get(text(workload, "kind"));
  if (!describe) fail(`no status viewer has been implemented for ${text(workload, "kind")}`);
  if (at(workload, "spec.updateStrategy.type") === "OnDelete")
    fail("rollout status is only available for RollingUpdate strategy type");
  return describe(workload, count, Number(text(workload, "spec.replicas", "1")));
}

type Progress = (workload: Manifest, count: (key: string) => number, wanted: number) => string;

const ofDeployment: Progress = (deployment, count, wanted) => {
  const subject = `deployment "${nameOf(deployment)}"`;
  if (at(conditionOf(deployment, "Progressing"), "reason") === "ProgressDeadlineExceeded")
    fail(
      `${subject} exceeded its progress deadline`,
      "kubectl get pods and kubectl events show why.",
    );
  const [all, updated, available] = ["replicas", "updatedReplicas", "availableReplicas"].map(count);
  const waiting = `Waiting for ${subject} rollout to finish:`;
  if (updated < wanted)
    return `${waiting} ${updated} out of ${wanted} new replicas have been updated...`;
  if (all > updated) return `${waiting} ${all - updated} old replicas are pending termination...`;
  if (available < updated)
    return `${waiting} ${available} of ${updated} updated replicas are available...`;
  return `${subject} successfully rolled out`;
};

const ofDaemonSet: Progress = (set, count) => {
  const subject = `daemon set "${nameOf(set)}"`;
  const [wanted, updated, available] = [
    "desiredNumberScheduled",
    "updatedNumberScheduled",
    "numberAvailable",
  ].map(count);
  const waiting = `Waiting for ${subject} rollout to finish:`;
  if (updated < wanted)
    return `${waiting} ${updated} out of ${wanted} new pods have been updated...`;
  if (available < wanted)
    return `${waiting} ${available} of ${wanted} updated pods are available...`;
  return `${subject} successfully rolled out`;
};

const ofStatefulSet: Progress = (set, count, wanted) => {
  const [ready, updated] = ["readyReplicas", "updatedReplicas"].map(count);
  const due = wanted - Number(text(set, "spec.updateStrategy.rollingUpdate.partition", "0"));
  if (ready < wanted) return `Waiting for ${wanted - ready} pods to be ready...`;
  if (updated < due)
    return `Waiting for partitioned roll out to finish: ${updated} out of ${due} new pods have been updated...`;
  return `partitioned roll out complete: ${updated} new pods have been updated...`;
};

const PROGRESS = new Map([
  ["Deployment", ofDeployment],
  ["DaemonSet", ofDaemonSet],
  ["StatefulSet", ofStatefulSet],
]);
