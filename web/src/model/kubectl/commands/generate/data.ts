// Objects that pods refer to. None of them affects scheduling.
import { filled } from "../../../actions/form.ts";
import { toBase64 } from "../../base64.ts";
import type { Call } from "../../command.ts";
import { fail } from "../../failure.ts";
import { generator } from "./generator.ts";

const SOURCES = ["--from-literal=KEY=VALUE", "--from-file=FILE", "--from-env-file=FILE"];

/** `place` ends the error about a key that is given twice. */
function entriesOf({ flags, home }: Call, place: string): [string, string][] {
  const read = (path: string) =>
    home.read(path) ?? fail(`error reading ${path}: no such file or directory`);
  const split = (pair: string): [string, string] => {
    const [, key, value] =
      /^([^=]+)=(.*)$/s.exec(pair) ?? fail(`invalid literal source ${pair}, expected key=value`);
    return [key, value];
  };
  const files = flags.list("from-file").flatMap((source): [string, string][] => {
    const [key, path] = source.includes("=") ? split(source) : [source.replace(/.*\//, ""), source];
    if (!home.isFolder(path)) return [[key, read(path)]];
    const names = home.list(path).filter((name) => !home.isFolder(`${path}/${name}`));
    return names.map((name) => [name, read(`${path}/${name}`)]);
  });
  const lines = flags.list("from-env-file").flatMap((path) => read(path).split(/\r?\n/));
  const variables = lines.map((line) => line.trimStart()).filter((line) => /^[^#]/.test(line));
  const entries = [...files, ...[...flags.all("from-literal"), ...variables].map(split)];
  const keys = new Set<string>();
  for (const [key] of entries) {
    if (keys.has(key))
      fail(`cannot add key "${key}", another key by that name already exists${place}`);
    keys.add(key);
  }
  return entries;
}

const configMap = generator({
  name: "create configmap",
  aliases: ["create cm"],
  noun: "configmap",
  summary: "Create a ConfigMap",
  examples: ["settings --from-literal=mode=fast"],
  flags: SOURCES,
  make(call, name) {
    const data = Object.fromEntries(entriesOf(call, ` in Data for ConfigMap "${name}"`));
    return { apiVersion: "v1", kind: "ConfigMap", metadata: { name }, ...filled({ data }) };
  },
});

const secret = generator({
  name: "create secret generic",
  noun: "secret",
  summary: "Create a Secret",
  examples: ["login --from-literal=password=example"],
  flags: [...SOURCES, "--type=TYPE"],
  make(call, name) {
    const data = Object.fromEntries(
      entriesOf(call, "").map(([key, value]) => [key, toBase64(value)]),
    );
    const type = call.flags.text("type") ?? "";
    return { apiVersion: "v1", kind: "Secret", metadata: { name }, ...filled({ data, type }) };
  },
});

const serviceAccount = generator({
  name: "create serviceaccount",
  aliases: ["create sa"],
  noun: "serviceaccount",
  summary: "Create a ServiceAccount",
  examples: ["robot"],
  flags: [],
  make: (_, name) => ({ apiVersion: "v1", kind: "ServiceAccount", metadata: { name } }),
});

export const CREATE_DATA = [configMap, secret, serviceAccount];
