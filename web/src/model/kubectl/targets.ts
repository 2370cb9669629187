// The objects that a command names: `pods`, `pod a b`, `pod/a node/b`, `pods,nodes -l x=y`.
import type { Manifest } from "../../engine/scenario.ts";
import type { Call } from "./command.ts";
import { fail, Failure, fromServer, unsupported } from "./failure.ts";
import { nameOf } from "./json.ts";
import { ALL, findKind, serverName, type Kind } from "./kinds.ts";
import { fieldSelector, labelSelector } from "./selectors.ts";

/** Common types that a real server has. */
const UNMODELLED =
  /^(cm|configmap|secret|sa|serviceaccount|cj|cronjob|hpa|ing|ingress(es)?|ep|endpoint|lease)s?$/;

export interface Found {
  kinds: Kind[];
  objects: Manifest[];
  /** Whether the arguments held names. */
  named: boolean;
  missing: { kind: Kind; name: string }[];
}

export async function find(call: Call, args: string[]): Promise<Found> {
  const { flags, cluster } = call;
  const wanted = parseArguments(call, args);
  const named = wanted.some(({ name }) => name !== undefined);
  const everywhere = flags.on("all-namespaces");
  if (named && flags.text("selector")) fail("name cannot be provided when a selector is specified");
  if (named && flags.on("all")) fail("name cannot be provided when --all is specified");
  if (named && everywhere && wanted.some(({ kind }) => kind.namespaced)) {
    fail("a resource cannot be retrieved by name across all namespaces");
  }
  const labelled = labelSelector(flags.text("selector"));
  const found: Found = { kinds: [], objects: [], named, missing: [] };
  for (const { kind, name } of wanted) {
    const namespace = kind.namespaced && !everywhere ? call.namespace : undefined;
    const selected = fieldSelector(kind.selectableFields, flags.text("field-selector"));
    const objects = await cluster.objects({ kind: kind.kind, namespace, name });
    if (name !== undefined && objects.length === 0) found.missing.push({ kind, name });
    if (!found.kinds.some((known) => known.kind === kind.kind)) found.kinds.push(kind);
    found.objects = found.objects.concat(objects.filter((one) => labelled(one) && selected(one)));
  }
  return found;
}

/** For a command that changes objects: they must be named or selected, and must all exist. */
export async function findToChange(call: Call, args: string[]): Promise<Manifest[]> {
  const { flags } = call;
  const found = await find(call, args);
  if (
    !found.named &&
    !flags.on("all") &&
    !flags.text("selector") &&
    !flags.text("field-selector")
  ) {
    fail("resource(s) were provided, but no name was specified");
  }
  if (found.kinds.some(({ kind }) => kind === "Event"))
    fail("events cannot be changed in this page");
  refuseMissing(call, found);
  if (!found.named && found.objects.length === 0) call.warn("No resources found");
  return [...new Map(found.objects.map((one) => [JSON.stringify(one.metadata), one])).values()];
}

export function refuseMissing({ flags }: Call, { missing }: Pick<Found, "missing">): void {
  if (missing.length === 0 || flags.on("ignore-not-found")) return;
  const errors = missing.map(({ kind, name }) =>
    fromServer("NotFound", `${serverName(kind, name)} not found`),
  );
  throw new Failure(errors.map(({ message }) => message).join("\n"));
}

export function noneFound({ flags, namespace }: Call, kinds: Kind[], what = "resources"): string {
  const scoped = !flags.on("all-namespaces") && kinds.some(({ namespaced }) => namespaced);
  return `No ${what} found${scoped ? ` in ${namespace} namespace.` : ""}`;
}

/** For a step's label: `web`, or `3 objects`. */
export function inBrief(objects: Manifest[]): string {
  return (objects.length === 1 && nameOf(objects[0])) || `${objects.length} objects`;
}

function parseArguments(call: Call, args: string[]): { kind: Kind; name?: string }[] {
  if (args.length === 0) {
    fail("required resource not specified", "Name a type, such as pods or nodes.");
  }
  if (args.some((arg) => arg.includes("/"))) {
    if (!args.every((arg) => arg.includes("/"))) {
      fail(
        "there is no need to specify a resource type as a separate argument when passing arguments " +
          "in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of " +
          "'kubectl get resource resource/<resource_name>'",
      );
    }
    return args.map((arg) => {
      const [, type, name] = /^([^/,]+)\/([^/]+)$/.exec(arg) ?? [];
      if (!type) fail("arguments in resource/name form must have a single resource and name");
      return { kind: resolve(call, type), name };
    });
  }
  const [types, ...names] = args;
  const words = types.split(",").flatMap((type) => (type === "all" ? ALL : type));
  const kinds = [...new Set(words)].map((word) => resolve(call, word));
  return kinds.flatMap((kind) => (names.length ? names.map((name) => ({ kind, name })) : { kind }));
}

function resolve({ kinds }: Call, word: string): Kind {
  const kind = findKind(kinds, word);
  if (kind) return kind;
  const note = "The page supports the types that kubectl api-resources lists.";
  if (UNMODELLED.test(word)) unsupported(`the resource type "${word}"`, note);
  fail(`the server doesn't have a resource type "${word}"`, note);
}
