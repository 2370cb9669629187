import { parseArgs } from "node:util";
import { SAVE_DUMP } from "../../input/dump-command.ts";
import { type Operation, STEP_OF_OPTION } from "./operations.ts";

export const HELP = `Usage: schedscope run FILE... [options]
       schedscope explain FILE... [options]
       schedscope explain --live [options]    (also: kubectl schedscope [options])
       schedscope upgrade FILE... [options]
       schedscope render FILE... [options]
       schedscope catalogue FILE... [--lang TAG]
       schedscope check LESSON... [options]
       schedscope check COURSE [HAND-IN...] [options]
       schedscope course LESSON... --title TITLE [options]

run plays a scenario, or schedules plain Kubernetes manifests, and tells what the scheduler did.
explain tells why the pods of a dump are Pending, and gives fixes that it has proved.
  It also explains the text of a FailedScheduling event, or of kubectl describe pod.
upgrade tells which decisions would differ on another release, and the change that causes each.
render draws and tells a run as a figure and text for a document.
check plays each lesson, and tests its answers, goals and restrictions.
  Given a course and students' hand-ins, it marks them.
course makes a course of built-in lessons, by name, and lesson files. It also takes one course file.
catalogue finds missing and surplus entries and operands in a translation of the figures.
Files are YAML or JSON. run, explain, upgrade and render read them as one input. A folder stands for
the files in it, and - for standard input.

Options of run:
  --json         print the report as JSON
  --no-trace     give only the outcome; much faster for a large cluster
  -v, --verbose  tell every queue move, event, verdict and score

Steps that run and render add to the input, in the order given:
  --lose-zone ZONE      the zone's nodes stop answering, and no new node can start there
  --restore-zone ZONE   the zone comes back
  --upgrade-group NAME  replace each node of a NodeGroup, with one extra node at a time
  --wait DURATION       let time pass, such as 30m for the autoscaler to remove nodes

Options of explain:
  --pod NS/NAME        tell all about this pod, or why it is on its node
  -v, --verbose        tell all about every pod
  --capacity NS/NAME   count how many more copies of a pod fit
  --drain NODE         tell what draining a node would do; give it once for each node
  --drain-zone ZONE    the same for every node of a zone
  --hand-over NS/NAME  print a small scenario, with names replaced, that shows the pod's problem
  --least-nodes SHAPE  find the fewest nodes that hold the input. SHAPE is an instance type such as
                       m5.large, a node or NodeGroup of the input, or cpu=4,memory=16Gi
  --survive node|zone  with --least-nodes: leave room to lose one
  --zones LIST         with --least-nodes: put the nodes in these zones, such as a,b
  --spare-nodes        find the nodes that could go
  --json, --markdown   print the answer in that form
  -n, --namespace NS   diagnose only this namespace's pods; with --live, the context's by default
  --fail-if-stuck      exit with 1 if a pod will stay Pending
  --live               fetch the cluster with your kubectl, which is only asked to read
  -A, --all-namespaces, --context NAME, --kubeconfig FILE, --as USER
                       with --live: as for kubectl

Options of upgrade:
  --to RELEASE        the release to go to; by default the newest that has recordings,
                      or the next one if the input is already there
  -v, --verbose       tell every difference
  --json, --markdown  print the answer in that form

Options of render:
  --format NAME   print md (the default), svg or html
  -o, --out FILE  write a .md, .svg or .html file instead; give it once for each
  --step NUMBER   draw only this step; 0 is the start
  --pod NAME      draw why this pod goes where it does, or nowhere
  --layers LIST   draw these ideas, such as resources,taints, and not those that decided
  --width PIXELS  from 320 to 2400; 720 by default
  --bare          draw one picture, with no title or caption
  --lang TAG      write in this language: es, zh-CN, or that of --catalogue
  --catalogue FILE  use these sentences, a JSON file, in place of ours

Options of check:
  -o, --out FILE  write the marks to a .csv file too

Options of course:
  --title TITLE   the heading of a new course
  -o, --out FILE  write a .yaml file, or an .html file that works offline; give it once for each
  --site URL      print a link that opens the course on the schedscope site at this address

Other options:
  --kubernetes RELEASE  play this release, such as 1.35, in place of the input's own
  --allow-code          run the JavaScript of a scenario's plugins, with all of your rights
  -h, --help            print this
  --version             print the version

Examples:
  schedscope run nodes.yaml app.yaml
  schedscope run group.yaml app.yaml --lose-zone a
  helm template ./chart | schedscope run nodes.yaml -
  schedscope explain dump.json --drain node-1 --drain node-2
  schedscope upgrade dump.json --to 1.36
  schedscope render cordon.yaml -o cordon.svg -o cordon.md

To make dump.json:
  ${SAVE_DUMP}

Exit status: 0 after a run, even if pods are Pending; 1 if an expect, a lesson or --fail-if-stuck fails,
or if a hand-in is not fully marked; 2 for bad input; 3 if schedscope fails.
`;

export interface Command {
  name: keyof typeof COMMANDS;
  files: string[];
  json: boolean;
  trace: boolean;
  verbose: boolean;
  allowCode: boolean;
  kubernetes?: string;
  to?: string;
  title?: string;
  site?: string;
  format?: string;
  out: string[];
  step?: string;
  layers?: string;
  width?: string;
  bare: boolean;
  lang?: string;
  catalogue?: string;
  markdown: boolean;
  pod?: string;
  capacity?: string;
  drain: string[];
  drainZone: string[];
  handOver?: string;
  operations: Operation[];
  leastNodes?: string;
  survive?: string;
  zones?: string;
  spareNodes: boolean;
  failIfStuck: boolean;
  namespace?: string;
  live: boolean;
  allNamespaces: boolean;
  context?: string;
  kubeconfig?: string;
  as?: string;
}

export class UsageError extends Error {
  constructor(problem: string) {
    super(`${problem}; see \`schedscope --help\``);
  }
}

const OPTIONS = {
  json: { type: "boolean" },
  "no-trace": { type: "boolean" },
  "allow-code": { type: "boolean" },
  kubernetes: { type: "string" },
  to: { type: "string" },
  title: { type: "string" },
  site: { type: "string" },
  verbose: { type: "boolean", short: "v" },
  format: { type: "string" },
  out: { type: "string", short: "o", multiple: true },
  step: { type: "string" },
  layers: { type: "string" },
  width: { type: "string" },
  bare: { type: "boolean" },
  lang: { type: "string" },
  catalogue: { type: "string" },
  markdown: { type: "boolean" },
  pod: { type: "string" },
  capacity: { type: "string" },
  drain: { type: "string", multiple: true },
  "drain-zone": { type: "string", multiple: true },
  "hand-over": { type: "string" },
  "lose-zone": { type: "string", multiple: true },
  "restore-zone": { type: "string", multiple: true },
  "upgrade-group": { type: "string", multiple: true },
  wait: { type: "string", multiple: true },
  "least-nodes": { type: "string" },
  survive: { type: "string" },
  zones: { type: "string" },
  "spare-nodes": { type: "boolean" },
  "fail-if-stuck": { type: "boolean" },
  namespace: { type: "string", short: "n" },
  live: { type: "boolean" },
  "all-namespaces": { type: "boolean", short: "A" },
  context: { type: "string" },
  kubeconfig: { type: "string" },
  as: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

const COMMON = ["kubernetes", "allow-code"] as const;
const STEPS = ["lose-zone", "restore-zone", "upgrade-group", "wait"] as const;

/** The options that each command takes. */
const COMMANDS = {
  run: [...COMMON, ...STEPS, "json", "no-trace", "verbose"],
  explain: [
    ...COMMON,
    "json",
    "markdown",
    "verbose",
    "pod",
    "capacity",
    "drain",
    "drain-zone",
    "hand-over",
    "least-nodes",
    "survive",
    "zones",
    "spare-nodes",
    "fail-if-stuck",
    "namespace",
    "live",
    "all-namespaces",
    "context",
    "kubeconfig",
    "as",
  ],
  upgrade: [...COMMON, "to", "json", "markdown", "verbose"],
  render: [
    ...COMMON,
    ...STEPS,
    "format",
    "out",
    "step",
    "pod",
    "layers",
    "width",
    "bare",
    "lang",
    "catalogue",
  ],
  catalogue: ["lang"],
  check: [...COMMON, "out"],
  course: ["title", "out", "site"],
} satisfies Record<string, (keyof typeof OPTIONS)[]>;

export function parseCommand(args: string[]): Command | "help" | "version" {
  // Not strict, since Node's own messages speak to the programmer.
  const { values, positionals, tokens } = parseArgs({
    args,
    options: OPTIONS,
    strict: false,
    tokens: true,
  });
  const [name, ...files] = positionals;
  if (values.help || name === "help") return "help";
  if (values.version) return "version";
  const options = tokens.filter((token) => token.kind === "option");
  for (const { name, rawName, value } of options) {
    if (!Object.hasOwn(OPTIONS, name)) throw new UsageError(`there is no option ${rawName}`);
    const option = OPTIONS[name as keyof typeof OPTIONS];
    const flag = option.type === "boolean";
    if (flag && value !== undefined) throw new UsageError(`${rawName} takes no value`);
    if (!flag && !value) throw new UsageError(`${rawName} needs a value`);
    if (!flag && !("multiple" in option) && value !== values[name])
      throw new UsageError(`${rawName} takes one value, and was given two; run once for each`);
  }
  if (!isCommand(name)) {
    const problem = name === undefined ? "a command is missing" : `there is no command "${name}"`;
    throw new UsageError(`${problem}: try \`schedscope run FILE\``);
  }
  const foreign = options.find((option) => !COMMANDS[name].some((own) => own === option.name));
  if (foreign) throw new UsageError(`${name} has no option ${foreign.rawName}`);
  if (files.length === 0 && !values.live)
    throw new UsageError(`${name} needs a file, or - for standard input`);
  if (values.json && values.markdown) throw new UsageError("choose --json or --markdown");
  return {
    name,
    files,
    json: !!values.json,
    trace: !values["no-trace"],
    verbose: !!values.verbose,
    allowCode: !!values["allow-code"],
    kubernetes: values.kubernetes as string | undefined,
    to: values.to as string | undefined,
    title: values.title as string | undefined,
    site: values.site as string | undefined,
    format: values.format as string | undefined,
    out: (values.out ?? []) as string[],
    step: values.step as string | undefined,
    layers: values.layers as string | undefined,
    width: values.width as string | undefined,
    bare: !!values.bare,
    lang: values.lang as string | undefined,
    catalogue: values.catalogue as string | undefined,
    markdown: !!values.markdown,
    pod: values.pod as string | undefined,
    capacity: values.capacity as string | undefined,
    drain: (values.drain ?? []) as string[],
    drainZone: (values["drain-zone"] ?? []) as string[],
    handOver: values["hand-over"] as string | undefined,
    operations: options.flatMap(({ name: option, value = "" }) =>
      option in STEP_OF_OPTION ? { option, value } : [],
    ),
    leastNodes: values["least-nodes"] as string | undefined,
    survive: values.survive as string | undefined,
    zones: values.zones as string | undefined,
    spareNodes: !!values["spare-nodes"],
    failIfStuck: !!values["fail-if-stuck"],
    // kubectl takes -n=shop too.
    namespace: (values.namespace as string | undefined)?.replace(/^=/, ""),
    live: !!values.live,
    allNamespaces: !!values["all-namespaces"],
    context: values.context as string | undefined,
    kubeconfig: values.kubeconfig as string | undefined,
    as: values.as as string | undefined,
  };
}

function isCommand(name: string | undefined): name is keyof typeof COMMANDS {
  return name !== undefined && Object.hasOwn(COMMANDS, name);
}
