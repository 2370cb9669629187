import { parseArgs } from "node:util";

export const HELP = `Usage: schedscope run FILE... [options]

Plays a scenario, or schedules plain Kubernetes manifests, and tells what the scheduler did.
Files are YAML or JSON, and are read as one input. - is standard input.

Options:
  --json         print the report as JSON
  --no-trace     give only the outcome; much faster for a large cluster
  --allow-code   run the JavaScript of a scenario's plugins, with all of your rights
  -v, --verbose  tell every queue move, event, verdict and score
  -h, --help     print this
  --version      print the version

Examples:
  schedscope run nodes.yaml app.yaml
  helm template ./chart | schedscope run nodes.yaml -

Exit status: 0 after a run, even if pods are pending; 1 if an expect fails; 2 for bad input;
3 if schedscope fails.
`;

export interface Command {
  files: string[];
  json: boolean;
  trace: boolean;
  verbose: boolean;
  allowCode: boolean;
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
  verbose: { type: "boolean", short: "v" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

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
  for (const token of tokens.filter((token) => token.kind === "option")) {
    if (!Object.hasOwn(OPTIONS, token.name))
      throw new UsageError(`there is no option ${token.rawName}`);
    if (token.value !== undefined) throw new UsageError(`${token.rawName} takes no value`);
  }
  if (name !== "run") {
    const problem = name === undefined ? "a command is missing" : `there is no command "${name}"`;
    throw new UsageError(`${problem}: try \`schedscope run FILE\``);
  }
  if (files.length === 0) throw new UsageError("run needs a file, or - for standard input");
  return {
    files,
    json: !!values.json,
    trace: !values["no-trace"],
    verbose: !!values.verbose,
    allowCode: !!values["allow-code"],
  };
}
