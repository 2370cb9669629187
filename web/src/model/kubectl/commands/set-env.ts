import type { Json, Manifest } from "../../../engine/scenario.ts";
import { CHOOSERS, PREVIEW, type Call, type Command } from "../command.ts";
import { fail } from "../failure.ts";
import { at, list, map, nameOf, sortedEntries, text } from "../json.ts";
import { parsePairs } from "../manifests.ts";
import { findToChange } from "../targets.ts";
import { splitChanges } from "./label.ts";
import {
  chosenContainers,
  CONTAINERS,
  podSpecPath,
  setInPods,
  shortName,
  WITH_PODS,
} from "./set.ts";

export const setEnv: Command = {
  name: "set env",
  summary: "Set, remove or list the environment variables of containers",
  examples: [
    "deployment/web MODE=fast DEBUG-",
    "deployment/web --from=configmap/settings",
    "deployment/web --list",
  ],
  flags: [
    ...[
      "-e, --env=NAME=VALUE",
      "--from=TYPE/NAME",
      "--keys=KEYS",
      "--prefix=TEXT",
      "--overwrite",
      "--list",
    ],
    ...[CONTAINERS, ...CHOOSERS, ...PREVIEW],
  ],
  takes: WITH_PODS,
  async run(call) {
    const { flags } = call;
    const [names, written] = splitChanges(flags.args, /=|.-$/);
    if (flags.on("list")) return listVariables(call, await findToChange(call, names));
    const changes = [...flags.all("env"), ...written];
    const isRemoval = (change: string) => /^[^=]+-$/.test(change);
    const removed = changes.filter(isRemoval).map((change) => change.slice(0, -1));
    const values = parsePairs(
      changes.filter((change) => !isRemoval(change)),
      (change) => `all resources must be specified before environment changes: ${change}`,
    );
    const given = Object.entries(values).map(([name, value]): Manifest => ({ name, value }));
    const variables = [...given, ...(await fromSource(call))].map((one) => ({
      ...one,
      name: (flags.text("prefix") ?? "") + text(one, "name"),
    }));
    // So that variables which were not typed here can be named.
    call.cluster.learn("Pod", {
      spec: { containers: [{ env: [...variables, ...removed.map((name) => ({ name }))] }] },
    });
    const keeps = flags.text("overwrite") !== undefined && !flags.on("overwrite");
    await setInPods(call, names, { what: "environment", outcome: "env" }, (podSpec, object) => {
      const containers = chosenContainers(call, podSpec).map((container) => {
        const env = new Map(list(container, "env").map((one) => [text(one, "name"), one]));
        for (const variable of variables) {
          const old = text(env.get(variable.name), "value");
          if (keeps && env.has(variable.name) && old !== text(variable, "value"))
            fail(
              `${shortName(call, object)} '${variable.name}' already has a value (${old}), and --overwrite is false`,
            );
          env.set(variable.name, variable);
        }
        for (const name of removed) env.delete(name);
        return {
          name: text(container, "name"),
          env: env.size ? [...env.values(), { $patch: "replace" }] : null,
        };
      });
      if (containers.length === 0)
        call.warn(
          `Warning: ${text(object, "kind")}/${nameOf(object)} does not have any containers matching "${flags.text("containers")}"`,
        );
      return { containers };
    });
  },
};

async function fromSource(call: Call): Promise<Manifest[]> {
  const [from, keys] = [call.flags.text("from"), call.flags.list("keys")];
  const sources = from ? await findToChange(call, [from]) : [];
  return sources.flatMap((source) => {
    const reference = { ConfigMap: "configMapKeyRef", Secret: "secretKeyRef" }[
      text(source, "kind")
    ];
    if (!reference) fail("unsupported resource specified in --from");
    const chosen = sortedEntries(map(source, "data")).filter(
      ([key]) => !keys.length || keys.includes(key),
    );
    return chosen.map(([key]) => {
      const name = key.replace(/\W/g, "_").toUpperCase();
      if (name !== key) call.warn(`Warning: key ${key} transferred to ${name}`);
      return { name, valueFrom: { [reference]: { key, name: nameOf(source) } } };
    });
  });
}

function listVariables(call: Call, objects: Manifest[]): void {
  for (const object of objects) {
    for (const container of chosenContainers(call, map(object, podSpecPath(call, object)))) {
      call.print(
        `# ${text(object, "kind")} ${nameOf(object)}, container ${text(container, "name")}`,
      );
      for (const variable of list(container, "env")) call.print(lineOf(variable));
    }
  }
}

function lineOf(variable: Json): string {
  const [name, source] = [text(variable, "name"), at(variable, "valueFrom")];
  if (!source) return `${name}=${text(variable, "value")}`;
  const keyIn = (type: string, field: string) =>
    at(source, field) &&
    `${type} ${text(source, `${field}.name`)}, key ${text(source, `${field}.key`)}`;
  const place = keyIn("configmap", "configMapKeyRef") || keyIn("secret", "secretKeyRef");
  return `# ${name} from ${typeof place === "string" ? place : `field path ${text(source, "fieldRef.fieldPath")}`}`;
}
