import type { Manifest } from "../../../../engine/scenario.ts";
import { fields } from "../../../../input/values.ts";
import { filled } from "../../../actions/form.ts";
import type { Call, Command } from "../../command.ts";
import { fail, Failure, misuse } from "../../failure.ts";
import { parsePairs, parseValue } from "../../manifests.ts";
import { jsonPatch, mergePatch } from "../../patches.ts";
import { CREATING } from "../create.ts";
import { containerPorts, createGenerated } from "./generator.ts";
import { service } from "./services.ts";

const RESTART_POLICIES = ["Always", "OnFailure", "Never"];
const PULL_POLICIES = ["Always", "IfNotPresent", "Never"];
const IMAGE = /^([\w.-]+(:\d+)?\/)?[a-z\d][-a-z\d._/]*(:\w[\w.-]*)?(@\w+:[\da-f]+)?$/;

export const run: Command = {
  name: "run",
  summary: "Create a pod",
  examples: [
    "web --image=nginx --dry-run=client -o yaml > pod.yaml",
    "busy --image=busybox --command -- sleep 3600",
    `web --image=nginx --overrides='{"spec":{"nodeSelector":{"disk":"ssd"}}}'`,
  ],
  flags: [
    "--image=IMAGE",
    `--image-pull-policy=${PULL_POLICIES.join("|")}`,
    "-l, --labels=LABELS",
    "--annotations=KEY=VALUE",
    "--env=NAME=VALUE",
    "--port=N",
    "--expose",
    `--restart=${RESTART_POLICIES.join("|")}`,
    "--command",
    "--privileged",
    "--overrides=JSON",
    "--override-type=merge|strategic|json",
    ...["-i, --stdin", "-t, --tty", "--rm"],
    ...CREATING,
  ],
  async run(call) {
    const { flags } = call;
    const image = flags.required("image");
    const [name, ...words] = flags.operands;
    if (flags.args.length === 0) misuse("run", "NAME is required for run");
    if (!IMAGE.test(image)) fail(`Invalid image name "${image}": invalid reference format`);
    if (["stdin", "tty", "rm"].some((flag) => flags.on(flag)))
      throw new Failure(
        "kubectl run -it: no containers run here, so there is nothing to attach to. Leave out -it and --rm.",
      );
    const env = parsePairs(flags.all("env"), (pair) => `invalid env: ${pair}`);
    const labels = flags.text("labels")
      ? parsePairs(flags.list("labels"), (pair) => `unexpected label spec: ${pair}`)
      : { run: name };
    const annotations = parsePairs(
      flags.all("annotations"),
      (pair) => `invalid annotation format: ${pair}`,
    );
    const container = filled({
      name,
      image,
      imagePullPolicy: oneOf(call, "image-pull-policy", "image pull policy", PULL_POLICIES) ?? "",
      [flags.on("command") ? "command" : "args"]: words,
      env: Object.entries(env).map(([name, value]) => ({ name, value })),
      ports: containerPorts(call),
      securityContext: flags.on("privileged") ? { privileged: true } : {},
    });
    const pod = await overridden(call, {
      apiVersion: "v1",
      kind: "Pod",
      metadata: filled({ name, labels, annotations }),
      spec: {
        containers: [{ ...container, resources: {} }],
        dnsPolicy: "ClusterFirst",
        restartPolicy: oneOf(call, "restart", "restart policy", RESTART_POLICIES) ?? "Always",
      },
      status: {},
    });
    if (!flags.on("expose")) return createGenerated(call, [pod], "created");
    const port =
      flags.integer("port") ?? misuse("run", "--port must be set when exposing a service");
    const ports = [{ port, protocol: "TCP", targetPort: port }];
    await createGenerated(call, [service({ name }, { ports, selector: labels }), pod], "created");
  },
};

function oneOf({ flags }: Call, flag: string, noun: string, known: string[]): string | undefined {
  const value = flags.text(flag);
  return !value || known.includes(value) ? value : misuse("run", `invalid ${noun}: ${value}`);
}

async function overridden({ flags, cluster }: Call, pod: Manifest): Promise<Manifest> {
  const [written, type = "merge"] = [flags.text("overrides"), flags.text("override-type")];
  if (!written) return pod;
  const patch = parseValue(written);
  if (type === "merge") return fields(mergePatch(pod, patch));
  if (type === "json") return fields(jsonPatch(pod, patch));
  if (type !== "strategic") fail(`invalid override type: ${type}`);
  return cluster.patched(pod, patch);
}
