import type { Manifest } from "../../../../engine/scenario.ts";
import { filled } from "../../../actions/form.ts";
import { FILENAME, type Call, type Command } from "../../command.ts";
import { fail } from "../../failure.ts";
import { at, list, map, nameOf, text } from "../../json.ts";
import { parsePairs } from "../../manifests.ts";
import { findToChange } from "../../targets.ts";
import { CREATING } from "../create.ts";
import { createGenerated, generator, numberOrText } from "./generator.ts";

const OWN_FLAGS = {
  ClusterIP: ["--clusterip=ADDRESS"],
  NodePort: ["--node-port=N"],
  LoadBalancer: [],
  ExternalName: ["--external-name=NAME"],
};

export function service(metadata: Manifest, spec: Manifest): Manifest {
  const head = { apiVersion: "v1", kind: "Service" };
  return { ...head, metadata: filled(metadata), spec: filled(spec), status: { loadBalancer: {} } };
}

export const CREATE_SERVICES = Object.entries(OWN_FLAGS).map(([type, own]) =>
  generator({
    name: `create service ${type.toLowerCase()}`,
    aliases: [`create svc ${type.toLowerCase()}`],
    noun: `${type} service`,
    summary: `Create a Service of type ${type}`,
    examples: [type === "ExternalName" ? "db --external-name=db.example.com" : "web --tcp=80:8080"],
    flags: ["--tcp=PORT:TARGET", ...own],
    make({ flags }, name) {
      const clusterIP = flags.text("clusterip") ?? "";
      const externalName = type === "ExternalName" ? flags.required("external-name") : "";
      const nodePort = flags.integer("node-port");
      const ports = flags.list("tcp").map((pair) => {
        const [port, target = port] = pair.split(":");
        if (!/^\d+$/.test(port)) fail(`strconv.ParseUint: parsing "${port}": invalid syntax`);
        const numbers = {
          port: Number(port),
          targetPort: numberOrText(target),
          ...(nodePort && { nodePort }),
        };
        return { name: pair.replace(":", "-"), protocol: "TCP", ...numbers };
      });
      if (ports.length === 0 && clusterIP !== "None" && !externalName)
        fail("at least one tcp port specifier must be provided");
      const labels = { app: name };
      return service({ name, labels }, { type, selector: labels, ports, clusterIP, externalName });
    },
  }),
);

const EXPOSABLE = ["Pod", "Service", "Deployment", "ReplicaSet", "ReplicationController"];

export const expose: Command = {
  name: "expose",
  summary: "Create a Service for a workload or a pod",
  examples: ["deployment web --port=80 --target-port=8080"],
  flags: [
    ...["--port=N", "--target-port=PORT", "--protocol=TCP|UDP|SCTP", "--name=NAME"],
    ...["--type=ClusterIP|NodePort|LoadBalancer", "--cluster-ip=ADDRESS"],
    ...["--selector=LABELS", "-l, --labels=LABELS", FILENAME, ...CREATING],
  ],
  takes: ["deployments", "pods", "replicasets", "services"],
  async run(call) {
    const { flags } = call;
    const given = (flag: string) =>
      flags.text(flag)
        ? parsePairs(flags.list(flag), (pair) => `unexpected label spec: ${pair}`)
        : undefined;
    // Here --selector is the Service's own, and chooses nothing.
    const objects = await findToChange({ ...call, flags: flags.without("selector") }, flags.args);
    const services = objects.map((object) => {
      if (!EXPOSABLE.includes(text(object, "kind")))
        fail(`cannot expose a ${text(object, "kind")}`);
      const selector = given("selector") ?? selectorOf(object);
      return service(
        {
          name: flags.text("name") ?? nameOf(object),
          labels: given("labels") ?? map(object, "metadata.labels"),
        },
        {
          selector,
          ports: portsOf(call, object),
          type: flags.text("type") ?? "",
          clusterIP: flags.text("cluster-ip") ?? "",
        },
      );
    });
    await createGenerated(call, services, "exposed");
  },
};

function selectorOf(object: Manifest): Manifest {
  const refuse = (why: string) =>
    fail(`couldn't retrieve selectors via --selector flag or introspection: ${why}`);
  const isPod = object.kind === "Pod";
  const path = object.apiVersion === "v1" ? "spec.selector" : "spec.selector.matchLabels";
  const selector = map(object, isPod ? "metadata.labels" : path);
  if (Object.keys(selector).length === 0) {
    refuse(
      isPod
        ? "the pod has no labels and cannot be exposed"
        : `invalid ${text(object, "kind").toLowerCase()}: no selectors, therefore cannot be exposed`,
    );
  }
  if (at(object, "spec.selector.matchExpressions"))
    refuse("couldn't convert expressions to map-based selector format");
  return selector;
}

function portsOf({ flags }: Call, object: Manifest): Manifest[] {
  const containers = list(
    object,
    object.kind === "Pod" ? "spec.containers" : "spec.template.spec.containers",
  );
  const found = [
    ...list(object, "spec.ports"),
    ...containers.flatMap((one) => list(one, "ports")),
  ].map((one) => ({
    port: Number(at(one, "port") ?? at(one, "containerPort")),
    protocol: text(one, "protocol", "TCP"),
  }));
  const [asked, target] = [flags.integer("port"), flags.text("target-port")];
  const same = found.find(({ port }) => port === asked);
  const ports = asked === undefined ? found : [same ?? { port: asked, protocol: "TCP" }];
  if (ports.length === 0 && flags.text("cluster-ip") !== "None")
    fail("couldn't find port via --port flag or introspection");
  return ports.map(({ port, protocol }, index) => ({
    ...(ports.length > 1 && { name: `port-${index + 1}` }),
    port,
    protocol: flags.text("protocol") ?? protocol,
    targetPort: target ? numberOrText(target) : port,
  }));
}
