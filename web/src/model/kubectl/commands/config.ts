// There is one cluster and one user, so a context is only a name for a namespace.
import type { Call, Command } from "../command.ts";
import { fail, misuse } from "../failure.ts";
import { table } from "../print/layout.ts";
import { printerFor, toYaml } from "../print/objects.ts";
import { FIRST_CONTEXT, HOME } from "../shell/home.ts";

const [CLUSTER, USER] = [FIRST_CONTEXT, "student"];
const FILE = `${HOME}/.kube/config`;

function config(
  name: string,
  summary: string,
  rest: Partial<Command> & Pick<Command, "run">,
): Command {
  return { name: `config ${name}`, summary, examples: [""], flags: [], readsOnly: true, ...rest };
}

function names({ flags: { args } }: Call, command: string, count: number): string[] {
  return args.length === count
    ? args
    : misuse(`config ${command}`, `Unexpected args: [${args.join(" ")}]`);
}

const setContext = config("set-context", "Set the namespace of a context", {
  examples: ["--current --namespace=shop"],
  flags: ["--current", "--cluster=NAME", "--user=NAME"],
  takes: "contexts",
  run(call) {
    const { flags, home } = call;
    if (flags.on("current") && flags.args.length)
      fail("you cannot specify both a context name and --current");
    if (!flags.on("current") && !flags.args[0])
      fail("you must specify a non-empty context name or --current");
    const [name = home.context] = names(call, "set-context", Number(!flags.on("current")));
    const before = home.contexts.get(name);
    home.contexts.set(name, flags.text("namespace") ?? before ?? "");
    call.print(`Context "${name}" ${before === undefined ? "created" : "modified"}.`);
  },
});

const useContext = config("use-context", "Switch to a context", {
  aliases: ["config use"],
  examples: [FIRST_CONTEXT],
  takes: "contexts",
  run(call) {
    const [name] = names(call, "use-context", 1);
    if (call.home.contexts.get(name) === undefined)
      fail(
        `no context exists with the name: "${name}"`,
        "This page has one cluster, and you are in it.",
      );
    call.home.context = name;
    call.print(`Switched to context "${name}".`);
  },
});

const currentContext = config("current-context", "Show the current context", {
  run: ({ home, print }) => print(home.context),
});

const getContexts = config("get-contexts", "List the contexts", {
  flags: ["-o, --output=name", "--no-headers"],
  takes: "contexts",
  run({ home, flags, print }) {
    const chosen = home.contexts
      .entries()
      .filter(([name]) => flags.args.length === 0 || flags.args.includes(name));
    const rows = chosen.map(([name, namespace]) => [
      ...[name === home.context ? "*" : " ", name, CLUSTER, USER, namespace],
    ]);
    const titles = flags.on("no-headers")
      ? []
      : [["CURRENT", "NAME", "CLUSTER", "AUTHINFO", "NAMESPACE"]];
    print(
      flags.text("output") === "name"
        ? chosen.map(([name]) => name).join("\n")
        : table([...titles, ...rows]),
    );
    const missing = flags.args.find((name) => home.contexts.get(name) === undefined);
    if (missing !== undefined) fail(`context ${missing} not found`);
  },
});

const renameContext = config("rename-context", "Rename a context", {
  examples: [`${FIRST_CONTEXT} practice`],
  takes: "contexts",
  run(call) {
    const { home } = call;
    const [from, to] = names(call, "rename-context", 2);
    const refuse = (why: string) => fail(`cannot rename the context "${from}", ${why} in ${FILE}`);
    if (home.contexts.get(to) !== undefined) refuse(`the context "${to}" already exists`);
    home.contexts.set(to, home.contexts.get(from) ?? refuse("it's not"));
    home.contexts.set(from);
    if (home.context === from) home.context = to;
    call.print(`Context "${from}" renamed to "${to}".`);
  },
});

const deleteContext = config("delete-context", "Delete a context", {
  examples: ["practice"],
  takes: "contexts",
  run(call) {
    const { home } = call;
    const [name] = names(call, "delete-context", 1);
    if (home.contexts.get(name) === undefined)
      fail(`cannot delete context ${name}, not in ${FILE}`);
    if (name === home.context) fail(`${name} is the current context; switch to another first`);
    home.contexts.set(name);
    call.print(`deleted context ${name} from ${FILE}`);
  },
});

const view = config("view", "Show the kubeconfig", {
  examples: ["--minify"],
  flags: ["--minify", "-o, --output=yaml|json|jsonpath="],
  run({ home, flags, write }) {
    const contexts = home.contexts
      .entries()
      .filter(([name]) => !flags.on("minify") || name === home.context)
      .map(([name, namespace]) => ({
        name,
        context: { cluster: CLUSTER, user: USER, ...(namespace && { namespace }) },
      }));
    write(
      (printerFor(flags) ?? toYaml)({
        apiVersion: "v1",
        kind: "Config",
        "current-context": home.context,
        contexts,
        clusters: [{ name: CLUSTER, cluster: { server: "" } }],
        users: [{ name: USER, user: {} }],
      }),
    );
  },
});

export const CONFIG = [
  setContext,
  useContext,
  currentContext,
  getContexts,
  renameContext,
  deleteContext,
  view,
];
