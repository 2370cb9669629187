// The objects that a command names: `pods`, `pod a b`, `pod/a node/b`, `pods,nodes -l x=y`.
import type { Manifest } from "../../engine/scenario.ts";
import type { Moment } from "./cluster.ts";
import type { Call } from "./command.ts";
import { fail, Failure, fromServer, unsupported } from "./failure.ts";
import { nameOf, targetOf } from "./json.ts";
import { ALL, findKind, serverName, type Kind } from "./kinds.ts";
import { readManifests } from "./manifests.ts";
import { fieldSelector, labelSelector } from "./selectors.ts";

/** Common types that a real server has. */
const UNMODELLED =
  /^(hpa|horizontalpodautoscaler|ing|ingress(es)?|ep|endpoint|lease|netpol|networkpolic(y|ies)|(cluster)?role(binding)?|controllerrevision|cs|componentstatus(es)?)s?$/;

export interface Found {
  kinds: Kind[];
  objects: Manifest[];
  /** Whether the arguments held names. */
  named: boolean;
  missing: Wanted[];
}

interface Wanted {
  kind: Kind;
  name?: string;
  namespace?: string;
  /** The file that names it. */
  source?: string;
}

export async function find(
  call: Call,
  args: string[],
  moment: Moment = call.cluster,
): Promise<Found> {
  const { flags } = call;
  const wanted = flags.text("filename") ? await inFiles(call, args) : parseArguments(call, args);
  const named = wanted.some(({ name }) => name !== undefined);
  const everywhere = flags.on("all-namespaces");
  if (named && args.length && flags.text("selector"))
    fail("name cannot be provided when a selector is specified");
  if (named && flags.on("all")) fail("name cannot be provided when --all is specified");
  if (named && everywhere && wanted.some(({ kind }) => kind.namespaced)) {
    fail("a resource cannot be retrieved by name across all namespaces");
  }
  const labelled = labelSelector(flags.text("selector"));
  const found: Found = { kinds: [], objects: [], named, missing: [] };
  for (const target of wanted) {
    const { kind, name } = target;
    const namespace =
      kind.namespaced && !everywhere ? (target.namespace ?? call.namespace) : undefined;
    const selected = fieldSelector(kind, flags.text("field-selector"), flags.text("selector"));
    const objects = await moment.objects({ kind: kind.kind, namespace, name });
    if (name !== undefined && objects.length === 0) found.missing.push(target);
    if (!found.kinds.some((known) => known.kind === kind.kind)) found.kinds.push(kind);
    found.objects = found.objects.concat(objects.filter((one) => labelled(one) && selected(one)));
  }
  return found;
}

/** For a command that changes objects: they must be named or selected, and must all exist. */
export async function findToChange(
  call: Call,
  args: string[],
  doing?: string,
): Promise<Manifest[]> {
  const found = await find(call, args);
  refuseUnchosen(call, found);
  if (found.kinds.some(({ kind }) => kind === "Event"))
    fail("events cannot be changed in this page");
  refuseMissing(call, found, doing);
  if (!found.named && found.objects.length === 0) call.warn("No resources found");
  return [...new Map(found.objects.map((one) => [JSON.stringify(one.metadata), one])).values()];
}

export function refuseUnchosen({ flags }: Call, { named }: Found): void {
  if (!named && !flags.on("all") && !flags.text("selector") && !flags.text("field-selector"))
    fail("resource(s) were provided, but no name was specified");
}

/** `doing`, such as `deleting`, is for an error that names the object's file. */
export function refuseMissing({ flags }: Call, { missing }: Found, doing?: string): void {
  if (missing.length === 0 || flags.on("ignore-not-found")) return;
  const errors = missing.map(({ kind, name = "", source }) => {
    const place = doing && source ? `error when ${doing} "${source}": ` : "";
    return fromServer("NotFound", `${place}${serverName(kind, name)} not found`);
  });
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

export function noType(verb: string): string {
  return `You must specify the type of resource to ${verb}. Use "kubectl api-resources" for a complete list of supported resources.`;
}

async function inFiles(call: Call, args: string[]): Promise<Wanted[]> {
  if (args.length)
    fail(
      "when paths, URLs, or stdin is provided as input, you may not specify a resource by arguments as well",
    );
  const filed = await readManifests(call, "get");
  return Promise.all(
    filed.map(async ({ manifest, source }) => ({
      ...targetOf(manifest),
      kind: await call.cluster.kindOf(manifest),
      source,
    })),
  );
}

function parseArguments(call: Call, args: string[]): Wanted[] {
  if (args.length === 0) {
    const forms = ["-f rsrc.yaml", "--filename=rsrc.json", "<resource> <name>", "<resource>"];
    fail(
      [
        "You must provide one or more resources by argument or filename.",
        "Example resource specifications include:",
        ...forms.map((form) => `   '${form}'`),
      ].join("\n"),
    );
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
  const all = ALL.filter((type) => findKind(call.kinds, type));
  const words = types.split(",").flatMap((type) => (type === "all" ? all : type));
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
