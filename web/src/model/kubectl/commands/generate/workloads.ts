import type { Manifest } from "../../../../engine/scenario.ts";
import { filled } from "../../../actions/form.ts";
import type { Call } from "../../command.ts";
import { fail } from "../../failure.ts";
import { at, map, nameOf, text } from "../../json.ts";
import { findToChange } from "../../targets.ts";
import { containerPorts, generator } from "./generator.ts";

const deployment = generator({
  name: "create deployment",
  aliases: ["create deploy"],
  noun: "deployment",
  summary: "Create a Deployment",
  examples: [
    "web --image=nginx --replicas=3",
    "web --image=nginx --dry-run=client -o yaml > web.yaml",
  ],
  flags: ["--image=IMAGE", "-r, --replicas=N", "--port=N"],
  make(call, name) {
    const { flags } = call;
    flags.required("image");
    if (flags.list("image").length > 1 && flags.rest.length)
      fail("cannot specify multiple --image options and command");
    const labels = { app: name };
    const containers = flags.list("image").map((image, index) => ({
      name: image
        .replace(/.*\//, "")
        .replace(/[:@].*/, "")
        .replace(/[_.]/g, "-"),
      image,
      ...filled({ command: flags.rest, ports: index === 0 ? containerPorts(call) : [] }),
      resources: {},
    }));
    const spec = {
      replicas: flags.integer("replicas") ?? 1,
      selector: { matchLabels: labels },
      strategy: {},
      template: { metadata: { labels }, spec: { containers } },
    };
    return {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { name, labels },
      spec,
      status: {},
    };
  },
});

function jobSpec({ flags }: Call, name: string, restartPolicy: string): Manifest {
  const container = filled({ name, image: flags.required("image"), command: flags.rest });
  return {
    template: {
      metadata: {},
      spec: { containers: [{ ...container, resources: {} }], restartPolicy },
    },
  };
}

const job = generator({
  name: "create job",
  noun: "job",
  summary: "Create a Job",
  examples: ["report --image=busybox -- date", "now --from=cronjob/nightly"],
  flags: ["--image=IMAGE", "--from=TYPE/NAME"],
  async make(call, name) {
    const from = call.flags.text("from");
    if (!from === !call.flags.text("image")) fail("either --image or --from must be specified");
    const head = { apiVersion: "batch/v1", kind: "Job", status: {} };
    if (!from) return { ...head, metadata: { name }, spec: jobSpec(call, name, "Never") };
    const [owner] = await findToChange(call, [from]);
    if (owner.kind !== "CronJob") fail(`unknown object type *v1.${text(owner, "kind")}`);
    const template = map(owner, "spec.jobTemplate");
    if (!template.spec)
      fail(`the spec of ${nameOf(owner)} was not typed here, so the page does not have it`);
    const reference = {
      apiVersion: "batch/v1",
      kind: "CronJob",
      name: nameOf(owner),
      controller: true,
    };
    const metadata = filled({
      name,
      labels: map(template, "metadata.labels"),
      annotations: {
        "cronjob.kubernetes.io/instantiate": "manual",
        ...map(template, "metadata.annotations"),
      },
      ownerReferences: [{ ...reference, uid: at(owner, "metadata.uid") ?? null }],
    });
    return { ...head, metadata, spec: template.spec };
  },
});

const cronJob = generator({
  name: "create cronjob",
  aliases: ["create cj"],
  noun: "cronjob",
  summary: "Create a CronJob. It makes no Jobs in this page",
  examples: ["nightly --image=busybox --schedule='0 1 * * *' -- date"],
  flags: ["--image=IMAGE", "--schedule=CRON", "--restart=OnFailure|Never"],
  make(call, name) {
    const spec = jobSpec(call, name, call.flags.text("restart") ?? "OnFailure");
    return {
      apiVersion: "batch/v1",
      kind: "CronJob",
      metadata: { name },
      spec: {
        schedule: call.flags.required("schedule"),
        jobTemplate: { metadata: { name }, spec },
      },
      status: {},
    };
  },
});

export const CREATE_WORKLOADS = [deployment, job, cronJob];
