import type { Step } from "../../engine/scenario.ts";
import type { Input } from "../../input/read.ts";
import type { Cluster } from "./cluster.ts";
import type { Flags } from "./flags.ts";
import type { Kind } from "./kinds.ts";

export interface Command {
  /** One word, or two: `rollout restart`. */
  name: string;
  /** Other spellings of the name. */
  aliases?: string[];
  summary: string;
  /** Without the leading `kubectl NAME`. */
  examples: string[];
  /** As help shows them; see `flagOf`. */
  flags: string[];
  /** For completion: the plurals of the kinds that it takes, `nodes` for bare node names. */
  takes?: "any" | "nodes" | string[];
  readsOnly?: true;
  run(call: Call): Promise<void>;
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
  print: (text: string) => void;
  /** kubectl's standard error. */
  warn: (text: string) => void;
  /** The page's own words, which kubectl would not print. */
  note: (text: string) => void;
  /** Adds the steps, if there are any, to the scenario. `label` is an imperative. */
  act: (label: string, steps: Step[]) => Promise<void>;
}

export type Reader = (sources: { content: string }[]) => Promise<Omit<Input, "place">>;

export const SELECTOR = "-l, --selector=LABELS";
export const EVERYWHERE = "-A, --all-namespaces";
export const FILENAME = "-f, --filename=-";
