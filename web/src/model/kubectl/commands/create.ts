import { filled } from "../../actions/form.ts";
import type { Json, Manifest } from "../../../engine/scenario.ts";
import { fields } from "../../../input/values.ts";
import { FILENAME, type Call, type Command } from "../command.ts";
import { fail, fromServer, misuse, unsupported } from "../failure.ts";
import { nameOf } from "../json.ts";
import { fullName, identityOf, serverName } from "../kinds.ts";
import { inNamespace, parsePairs, parseValue, readManifests, stored } from "../manifests.ts";
import { mergePatch } from "../patches.ts";
import { checkFormat, FORMATS, printObjects } from "../print/objects.ts";
import { inBrief } from "../targets.ts";

const PREVIEW = ["--dry-run=client", "-o, --output=yaml|json|name"];

export const create: Command = {
  name: "create",
  summary: "Create objects from a here-document",
  examples: ["-f - <<EOF"],
  flags: [FILENAME, ...PREVIEW],
  async run(call) {
    const [type] = call.flags.args;
    if (type)
      unsupported(`kubectl create ${type}`, "Give its manifest to kubectl apply -f - <<EOF.");
    await submit(call, await readManifests(call, "create"), (taken) => {
      throw fromServer("AlreadyExists", `error when creating "STDIN": ${taken}`);
    });
  },
};

export const createDeployment: Command = {
  name: "create deployment",
  aliases: ["create deploy"],
  summary: "Create a Deployment",
  examples: ["web --image=nginx --replicas=3"],
  flags: ["--image=IMAGE", "-r, --replicas=N", "--port=N", ...PREVIEW],
  async run(call) {
    const { flags } = call;
    flags.required("image");
    const name = onlyName(call, "create deployment");
    const labels = { app: name };
    const containers = flags.list("image").map((image, index) => ({
      name: image
        .replace(/.*\//, "")
        .replace(/[:@].*/, "")
        .replace(/[_.]/g, "-"),
      image,
      ...filled({ command: flags.rest, ports: index === 0 ? ports(call) : [] }),
      resources: {},
    }));
    const spec = {
      replicas: flags.integer("replicas") ?? 1,
      selector: { matchLabels: labels },
      strategy: {},
      template: { metadata: { labels }, spec: { containers } },
    };
    const deployment = {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { name, labels },
      spec,
    };
    await generate(call, deployment, (taken) => fail(`failed to create deployment: ${taken}`));
  },
};

export const createNamespace: Command = {
  name: "create namespace",
  aliases: ["create ns"],
  summary: "Create a Namespace",
  examples: ["shop"],
  flags: PREVIEW,
  run(call) {
    const metadata = { name: onlyName(call, "create namespace") };
    return generate(call, { apiVersion: "v1", kind: "Namespace", metadata, spec: {} });
  },
};

export const run: Command = {
  name: "run",
  summary: "Create a pod",
  examples: [
    "web --image=nginx",
    `web --image=nginx --overrides='{"spec":{"nodeSelector":{"disk":"ssd"}}}'`,
  ],
  flags: [
    "--image=IMAGE",
    "-l, --labels=LABELS",
    "--annotations=KEY=VALUE",
    "--env=NAME=VALUE",
    "--port=N",
    "--restart=Always|OnFailure|Never",
    "--command",
    "--overrides=JSON",
    ...PREVIEW,
  ],
  run(call) {
    const { flags } = call;
    const image = flags.required("image");
    const [name, ...words] = [...flags.args, ...flags.rest];
    if (flags.args.length === 0) misuse("run", "NAME is required for run");
    const pairs = (given: string[]) => parsePairs(given, (pair) => `"${pair}" is not key=value`);
    const env = Object.entries(pairs(flags.all("env"))).map(([name, value]) => ({ name, value }));
    const container = {
      ...filled({
        name,
        image,
        [flags.on("command") ? "command" : "args"]: words,
        env,
        ports: ports(call),
      }),
      resources: {},
    };
    const pod = {
      apiVersion: "v1",
      kind: "Pod",
      metadata: filled({
        name,
        labels: flags.text("labels") ? pairs(flags.list("labels")) : { run: name },
        annotations: pairs(flags.all("annotations")),
      }),
      spec: {
        containers: [container],
        dnsPolicy: "ClusterFirst",
        restartPolicy: flags.text("restart") ?? "Always",
      },
    };
    return generate(call, fields(mergePatch(pod, parseValue(flags.text("overrides") ?? "{}"))));
  },
};

function onlyName({ flags: { args } }: Call, command: string): string {
  if (args.length !== 1) misuse(command, `exactly one NAME is required, got ${args.length}`);
  return args[0];
}

function ports({ flags }: Call): Json[] {
  const containerPort = flags.integer("port");
  return containerPort === undefined ? [] : [{ containerPort }];
}

function generate(call: Call, object: Manifest, refuse = refuseTaken): Promise<void> {
  const shown = call.flags.text("dry-run") === "client" ? { ...object, status: {} } : object;
  return submit(call, [inNamespace(call, shown)], refuse);
}

function refuseTaken(taken: string): never {
  throw fromServer("AlreadyExists", taken);
}

async function submit(call: Call, objects: Manifest[], refuse: (taken: string) => never) {
  const [dryRun = "none", format] = [call.flags.text("dry-run"), call.flags.text("output")];
  if (!["none", "client"].includes(dryRun))
    unsupported(`--dry-run=${dryRun}`, "Use --dry-run=client.");
  checkFormat(format, FORMATS);
  if (dryRun === "none") {
    const taken = new Set((await stored(call, objects)).keys());
    for (const object of objects.filter(nameOf)) {
      if (taken.has(identityOf(call.kinds, object)))
        refuse(`${serverName(await call.cluster.kindOf(object), nameOf(object))} already exists`);
      taken.add(identityOf(call.kinds, object));
    }
    await call.act(`Create ${inBrief(objects)}`, [{ apply: objects }]);
  }
  if (format) return call.print(await printObjects(objects, format, objects.length > 1));
  const outcome = dryRun === "none" ? "created" : "created (dry run)";
  call.print(objects.map((object) => `${fullName(object)} ${outcome}`).join("\n"));
}
