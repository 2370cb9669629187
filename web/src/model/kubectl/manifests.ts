// What a command is given to read: manifests in files or on its input, and JSON or YAML in a flag.
import type { Json, Manifest } from "../../engine/scenario.ts";
import { Budget } from "../../input/budget.ts";
import { plainReader } from "../../input/documents.ts";
import { isPlain } from "../../input/plain.ts";
import { Text } from "../../input/text.ts";
import { isMapping } from "../../input/values.ts";
import type { Call } from "./command.ts";
import { fail, misuse, unsupported } from "./failure.ts";
import { map, namespaceOf, text } from "./json.ts";
import { identityOf, kindOf } from "./kinds.ts";
import { noteOnPath } from "./shell/program.ts";

export interface Filed {
  manifest: Manifest;
  /** As messages name the file. */
  source: string;
}

/** The objects of each `-f`, in their namespaces. */
export async function readManifests(call: Call, verb: string): Promise<Filed[]> {
  const { flags } = call;
  const how = `Name a file with -f, or type kubectl ${verb} -f - <<EOF, then the manifests, then a line that says EOF.`;
  if (flags.args.length && ["apply", "create"].includes(verb))
    misuse(verb, `Unexpected args: [${flags.args.join(" ")}]`, how);
  if (!flags.text("filename")) fail("must specify one of -f and -k", how);
  const filed: Filed[] = [];
  for (const [source, content] of flags.list("filename").flatMap((path) => textsAt(call, path))) {
    for (const manifest of await parseManifests(call, source, content))
      filed.push({ manifest: placed(call, manifest), source });
  }
  return filed.length ? filed : fail(`no objects passed to ${verb}`, how);
}

function textsAt(call: Call, path: string): [source: string, content: string][] {
  const { home, input = "", flags } = call;
  if (path === "-") return [["STDIN", input]];
  if (/^https?:\/\//.test(path))
    unsupported("reading a URL", "Paste its text into a file with vi.");
  const content = home.read(path);
  if (content !== undefined) return [[path, content]];
  if (!home.isFolder(path))
    fail(
      `the path "${path}" does not exist`,
      noteOnPath(home.resolve(path)) ?? "ls lists your files, and vi makes one.",
    );
  const isWanted = (one: string) =>
    home.isFolder(one) ? flags.on("recursive") : /\.(json|ya?ml)$/.test(one);
  const inside = home.list(path).map((name) => `${path.replace(/\/$/, "")}/${name}`);
  return inside.filter(isWanted).flatMap((one) => textsAt(call, one));
}

export async function parseManifests(call: Call, source: string, content: string) {
  if (!content.replace(/^[ \t]*#.*|^---/gm, "").trim()) return [];
  const { scenario, warnings } = await call
    .read([{ content }])
    .catch((error: Error) => fail(`error parsing ${source}: ${error.message}`));
  const { cluster = [], scheduler } = scenario;
  if (scheduler || !isPlain(scenario)) {
    fail(
      "a scenario or a scheduler configuration is not an API object",
      "Load it with the YAML button.",
    );
  }
  warnings.forEach((warning) => call.note(warning));
  return cluster.map(asNew);
}

/** What only a server writes. With a `uid`, the engine would take the object as part of a dump. */
export const SERVER_FIELDS = [
  ...["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"],
  ...["deletionTimestamp", "deletionGracePeriodSeconds"],
];

/** Without the status and the server's fields of a saved object, or a generator's empty status. */
export function asNew(object: Manifest): Manifest {
  const { status, ...rest } = object;
  const wasServed = !!text(object, "metadata.uid");
  // A node is created with its status.
  const kept = isBlank(status) || (wasServed && object.kind !== "Node") ? rest : object;
  if (!isMapping(object.metadata)) return kept;
  const written = Object.entries(object.metadata).filter(([key]) => !SERVER_FIELDS.includes(key));
  return { ...kept, metadata: Object.fromEntries(written) };
}

function isBlank(value: Json | undefined): boolean {
  return isMapping(value) ? Object.values(value).every(isBlank) : !value;
}

/** With the namespace of `-n`, if it is given. */
export function inNamespace({ flags, kinds }: Call, object: Manifest): Manifest {
  const [namespace, written] = [flags.text("namespace"), namespaceOf(object)];
  const namespaced = kindOf(kinds, object)?.namespaced ?? !!written;
  if (!namespace || !namespaced || written === namespace) return object;
  if (written) {
    fail(
      `the namespace from the provided object "${written}" does not match the namespace "${namespace}". ` +
        `You must pass '--namespace=${written}' to perform this operation.`,
    );
  }
  return withNamespace(object, namespace);
}

/** The same, or else with the current namespace. Only a modelled kind gets `default` by itself. */
export function placed(call: Call, given: Manifest): Manifest {
  const object = inNamespace(call, given);
  const kind = kindOf(call.kinds, object);
  const needsOne = kind?.namespaced && (call.namespace !== "default" || !kind.modelled);
  return needsOne && !namespaceOf(object) ? withNamespace(object, call.namespace) : object;
}

function withNamespace(object: Manifest, namespace: string): Manifest {
  return { ...object, metadata: { ...map(object, "metadata"), namespace } };
}

/** The stored objects that the manifests name, by `identityOf`. */
export async function stored(call: Call, manifests: Manifest[]): Promise<Map<string, Manifest>> {
  const kinds = [...new Set(manifests.map((one) => text(one, "kind")))].filter(Boolean);
  const lists = await Promise.all(kinds.map((kind) => call.cluster.objects({ kind })));
  return new Map(lists.flat().map((object) => [identityOf(call.kinds, object), object]));
}

export function parseValue(written: string): Json {
  try {
    const source = new Text(undefined, written);
    return plainReader(source, source.whole, new Budget()).value as Json;
  } catch (error) {
    fail(`unable to parse ${JSON.stringify(written)}: ${(error as Error).message}`);
  }
}

/** `a=1,b=2`. */
export function parsePairs(
  pairs: string[],
  complaint: (pair: string) => string,
): Record<string, string> {
  const entries = pairs.map((pair) => {
    const [, key, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? fail(complaint(pair));
    return [key, value] as const;
  });
  return Object.fromEntries(entries);
}

/** `cpu=1,memory=1Gi`. */
export function parseAmounts(pairs: string[]): Record<string, string> {
  return parsePairs(
    pairs,
    (pair) => `Invalid argument syntax ${pair}, expected <resource>=<value>`,
  );
}
