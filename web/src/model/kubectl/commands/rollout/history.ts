import type { Manifest } from "../../../../engine/scenario.ts";
import { DRY_RUN, FILENAME, SELECTOR, type Call, type Command } from "../../command.ts";
import { isOwnedBy } from "../../describe/parts.ts";
import { describeTemplate } from "../../describe/pod.ts";
import { fail } from "../../failure.ts";
import { at, map, nameOf, nested, same, show, text } from "../../json.ts";
import { fullName } from "../../kinds.ts";
import { mergePatch } from "../../patches.ts";
import { align } from "../../print/layout.ts";
import { inBrief } from "../../targets.ts";
import { findRolling, ROLLING, rolls } from "./switches.ts";

const CAUSE = "kubernetes.io/change-cause";

interface Revision {
  number: number;
  /** Without the label that a Deployment adds. */
  template: Manifest;
  hash?: string;
  cause: string;
}

export const history: Command = {
  name: "rollout history",
  summary: "List a workload's revisions",
  examples: ["deployment/web", "deployment/web --revision=2"],
  flags: ["--revision=N", SELECTOR, FILENAME],
  takes: ROLLING,
  readsOnly: true,
  async run(call) {
    const wanted = call.flags.integer("revision");
    for (const workload of await findRolling(call)) {
      if (!rolls(call, workload))
        fail(`no history viewer has been implemented for "${text(workload, "kind")}"`);
      const revisions = await revisionsOf(call, workload);
      const rows = revisions.map(({ number, cause }) => `${number}\t${cause || "<none>"}`);
      if (!wanted) {
        const table = rows.length
          ? align(["REVISION\tCHANGE-CAUSE", ...rows], 2)
          : "No rollout history found.";
        call.print(`${fullName(workload)} \n${table}\n`);
        continue;
      }
      const { template, hash, cause } =
        revisions.find(({ number }) => number === wanted) ??
        fail("unable to find the specified revision");
      const metadata = hash && {
        labels: { "pod-template-hash": hash },
        ...(cause && { annotations: { [CAUSE]: cause } }),
      };
      const lines = describeTemplate(
        nested("spec.template", mergePatch(template, metadata ? { metadata } : {})),
      );
      call.print(
        `${fullName(workload)} with revision #${wanted}\n${lines.join("\n").replace(/^ +\t/gm, "\t")}\n`,
      );
    }
  },
};

export const undo: Command = {
  name: "rollout undo",
  summary: "Go back to an earlier revision",
  examples: ["deployment/web", "deployment/web --to-revision=1"],
  flags: ["--to-revision=N", SELECTOR, FILENAME, DRY_RUN],
  takes: ROLLING,
  async run(call) {
    const workloads = await findRolling(call);
    const plans = await Promise.all(workloads.map((workload) => rollback(call, workload)));
    await call.act(
      `Roll back ${inBrief(workloads)}`,
      plans.flatMap(({ steps }) => steps),
    );
    for (const [index, { outcome }] of plans.entries()) call.report(workloads[index], outcome);
  },
};

async function rollback(call: Call, workload: Manifest) {
  if (!rolls(call, workload))
    fail(`no rollbacker has been implemented for "${text(workload, "kind")}"`);
  const wanted = call.flags.integer("to-revision") ?? 0;
  const revisions = await revisionsOf(call, workload);
  const revision = wanted ? revisions.find(({ number }) => number === wanted) : revisions.at(-2);
  const isDeployment = workload.kind === "Deployment";
  if (!revision && wanted) fail(`unable to find specified revision ${wanted} in history`);
  if (!revision)
    fail(
      isDeployment
        ? `no rollout history found for deployment "${nameOf(workload)}"`
        : "no last revision to roll back to",
    );
  if (at(workload, "spec.paused"))
    fail(
      "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again",
    );
  const { template, cause, number } = revision;
  if (same(template, at(workload, "spec.template")))
    return {
      steps: [],
      outcome: `skipped rollback (current template already matches revision ${number})`,
    };
  const restored = { ...workload, spec: { ...map(workload, "spec"), template } };
  const restoresCause = isDeployment && cause !== causeOf(workload);
  const patch = mergePatch(
    restored,
    restoresCause ? nested("metadata.annotations", { [CAUSE]: cause || null }) : {},
  );
  return {
    steps: await call.cluster.stepsFor(workload, { type: "replace", patch }),
    outcome: "rolled back",
  };
}

function causeOf(object: Manifest): string {
  return show(map(object, "metadata.annotations")[CAUSE]);
}

/** Oldest first. The cluster has no ControllerRevisions, but the scenario has every version. */
async function revisionsOf({ cluster }: Call, workload: Manifest): Promise<Revision[]> {
  const versions = await cluster.versionsOf(workload);
  const causeFor = (template: Manifest) =>
    versions
      .filter((one) => same(at(one, "spec.template"), template))
      .map(causeOf)
      .findLast(Boolean) ?? "";
  if (workload.kind === "Deployment") {
    const sets = (await cluster.objects({ kind: "ReplicaSet" })).filter(isOwnedBy(workload));
    const revisions = sets.map((set) => {
      const template = mergePatch(
        at(set, "spec.template"),
        nested("metadata.labels.pod-template-hash", null),
      ) as Manifest;
      const number = Number(
        map(set, "metadata.annotations")["deployment.kubernetes.io/revision"] ?? 0,
      );
      return {
        number,
        template,
        hash: text(set, "metadata.labels.pod-template-hash"),
        cause: causeFor(template),
      };
    });
    return revisions.sort((a, b) => a.number - b.number);
  }
  let revisions: Revision[] = [];
  for (const version of versions) {
    const [template, last] = [map(version, "spec.template"), revisions.at(-1)];
    if (same(template, last?.template)) continue;
    const others = revisions.filter((one) => !same(one.template, template));
    revisions = [
      ...others,
      { number: (last?.number ?? 0) + 1, template, cause: causeFor(template) },
    ];
  }
  return revisions;
}
