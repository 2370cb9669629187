import type { Manifest, Step } from "../../engine/scenario.ts";
import type { Input } from "../../input/read.ts";
import type { Cluster } from "./cluster.ts";
import type { Flags } from "./flags.ts";
import type { Kind } from "./kinds.ts";
import type { Home } from "./shell/home.ts";

export interface Command {
  /** One word or more: `rollout restart`. */
  name: string;
  /** Other spellings of the name. */
  aliases?: string[];
  summary: string;
  /** Without the leading `kubectl NAME`. */
  examples: string[];
  /** As help shows them; see `flagOf`. */
  flags: string[];
  /** For completion: the plurals of the kinds that it takes, `nodes` for bare node names. */
  takes?: "any" | "nodes" | "contexts" | "fields" | string[];
  readsOnly?: true;
  /** kubectl leaves `(dry run)` out of its lines. */
  hidesDryRun?: true;
  /** Whether it shows what is left to play of the latest action, and so must not skip it. */
  watches?: (flags: Flags) => boolean;
  /** Gives its exit status, if that may be other than 0 without a `Failure`. */
  run(call: Call): Promise<number | void> | void;
}

/** One run of a command. */
export interface Call {
  cluster: Cluster;
  kinds: Kind[];
  flags: Flags;
  namespace: string;
  /** A here-document, or what was piped in. */
  input: string | undefined;
  read: Reader;
  home: Home;
  dryRun: "client" | "server" | undefined;
  editFile: (path: string) => Promise<void>;
  write: (text: string) => void;
  /** The same, with a line break after it. */
  print: (text: string) => void;
  /** kubectl's standard error. */
  warn: (text: string) => void;
  /** The page's own words, which kubectl would not print. */
  note: (text: string) => void;
  /** Adds the steps, if there are any, to the scenario, unless it is a dry run. `label` is an imperative. */
  act: (label: string, steps: Step[]) => Promise<void>;
  /** After `act`: prints `pod/web created` or, with `-o`, the object as it has become. */
  report: (object: Manifest, outcome: string) => void;
}

export type Reader = (
  sources: { name?: string; content: string }[],
) => Promise<Omit<Input, "place">>;

export const SELECTOR = "-l, --selector=LABELS";
export const EVERYWHERE = "-A, --all-namespaces";
export const FILENAME = "-f, --filename=FILE";
/** The page checks every manifest, whatever `--validate` says. */
export const FILES = [FILENAME, "-R, --recursive", "--validate[=strict]"];
export const TIMEOUT = "--timeout=DURATION";
export const DRY_RUN = "--dry-run[=client|server]";
export const OUTPUT = "-o, --output=yaml|json|name|jsonpath=";
/** For a command that calls `act` and then `report`. */
export const PREVIEW = [DRY_RUN, OUTPUT];
/** The ways to choose objects, other than by name. */
export const CHOOSERS = [SELECTOR, "--all", FILENAME];

export function dryRunSuffix({ dryRun }: Pick<Call, "dryRun">): string {
  return dryRun ? ` (${dryRun === "server" ? "server " : ""}dry run)` : "";
}
