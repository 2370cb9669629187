// Fetches a dump with the user's own kubectl. It only reads.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { Gap } from "../../engine/diagnosis.ts";
import { decode } from "../../input/decode.ts";
import { AUTOSCALER_STATUS, KINDS, OPTIONAL_GROUPS } from "../../input/dump-command.ts";
import { InputError } from "../../input/input-error.ts";
import { MAX_INPUT_BYTES } from "../../input/limits.ts";
import type { Command } from "./arguments.ts";
import { drain, type File } from "./files.ts";
import english from "./live.txt";

const reason = reasonsIn(english);

/** The API server's words, as kubectl prints them for each kind that it was refused. */
const FORBIDDEN = /cannot list resource "([\w.-]+)" in API group "([\w.-]*)"/;
const NOT_LISTED = /^(?:Error from server|error:)/;

export interface LiveDump {
  files: File[];
  /** What could not be fetched. */
  gaps: Gap[];
  /** Whose pods to diagnose. Absent for all. */
  namespace?: string;
}

export async function fetchDump(command: Command): Promise<LiveDump> {
  const kubectl = new Kubectl(command);
  const served = await kubectl.servedKinds();
  const namespace = command.allNamespaces
    ? undefined
    : (command.namespace ?? (await kubectl.currentNamespace()));
  const groups = OPTIONAL_GROUPS.map((group) => group.split(" ")[0]);
  const optional = served.filter((kind) => groups.includes(kind.replace(/^[^.]*\./, "")));
  const kinds = [...KINDS.split(","), ...optional].filter(
    (kind) => kind !== "namespaces" && kind !== "priorityclasses.scheduling.k8s.io",
  );
  const denied = await kubectl.get(kinds.join(","), "-A");
  const stillDenied =
    denied.length && namespace ? await kubectl.get(denied.join(","), `-n=${namespace}`) : denied;
  if (stillDenied.includes("pods"))
    throw new InputError(
      namespace ? reason("Live.NoPods", { namespace }) : reason("Live.NotAllPods"),
    );
  // The Namespaces would make the pods of one pass for those of all.
  const others = denied.includes("pods") ? [] : await kubectl.get("namespaces", "-A");
  // Few may read it, and few clusters have it.
  await kubectl.get(...AUTOSCALER_STATUS.split(" "), "-A");

  const unlisted = [...stillDenied, ...others];
  const partial = denied.filter((kind) => !stillDenied.includes(kind));
  const gaps = [
    ...gapFor(unlisted, reason("Live.Forbidden", { kinds: unlisted })),
    ...gapFor(
      partial,
      reason("Live.OnlyInNamespace", { kinds: partial, namespace: namespace ?? "" }),
    ),
    ...kubectl.errors.map((error) => gap(reason("Live.Failed", { error }), "")),
  ];
  return { files: kubectl.files, gaps, namespace };
}

function gapFor(kinds: string[], why: Reason): Gap[] {
  return kinds.length ? [gap(why, `kubectl get ${kinds.join(",")} -A -o json`)] : [];
}

function gap(why: Reason, command: string): Gap {
  const { code: messageCode, operands: messageOperands } = why;
  return { topic: "rights", message: sentence(why), messageCode, messageOperands, command };
}

class Kubectl {
  readonly files: File[] = [];
  /** Other than a lack of rights. */
  readonly errors: string[] = [];
  readonly #flags: string[];

  constructor({ context, kubeconfig, as }: Command) {
    this.#flags = Object.entries({ context, kubeconfig, as }).flatMap(([flag, value]) =>
      value ? `--${flag}=${value}` : [],
    );
  }

  /** As the first call, it has the terminal: a login may ask for something. */
  async servedKinds(): Promise<string[]> {
    const { output } = await this.#run(["api-resources", "--verbs=list", "-o=name"], "inherit");
    // It fails if any one API is down, but still lists the others.
    if (!output.trim()) throw new InputError(reason("Live.Unreachable"));
    return output.split(/\s+/).filter((kind) => /^[a-z][\w.-]*$/.test(kind));
  }

  async currentNamespace(): Promise<string> {
    const { output } = await this.#run(["config", "view", "--minify", "-o=jsonpath={..namespace}"]);
    return output.trim() || "default";
  }

  /** Keeps what it is given, and resolves to the kinds that are forbidden. */
  async get(...what: string[]): Promise<string[]> {
    const { output, complaints, status } = await this.#run(["get", ...what, "-o=json"]);
    const lines = complaints.split(/\r?\n/).filter((line) => line.trim());
    const denied = lines.flatMap((line) => {
      const [, kind, group] = FORBIDDEN.exec(line) ?? [];
      return kind ? [group ? `${kind}.${group}` : kind] : [];
    });
    if (status !== 0 && !lines.some((line) => NOT_LISTED.test(line) && output))
      throw new InputError(reason("Live.Failed", { error: lines.at(-1) ?? `${status}` }));
    this.errors.push(...lines.filter((line) => NOT_LISTED.test(line) && !FORBIDDEN.test(line)));
    this.files.push({ name: `kubectl get ${what[0].split(",")[0]}`, content: output });
    return denied;
  }

  async #run(args: string[], errors: "pipe" | "inherit" = "pipe") {
    const input = errors === "inherit" && process.stdin.isTTY ? "inherit" : "ignore";
    const child = spawn("kubectl", [...args, ...this.#flags], { stdio: [input, "pipe", errors] });
    try {
      const [[status], bytes, complaints] = await Promise.all([
        once(child, "close") as Promise<[number | null]>,
        drain(child.stdout as AsyncIterable<Buffer>, MAX_INPUT_BYTES),
        child.stderr ? text(child.stderr) : "",
      ]);
      return { status, output: decode(bytes), complaints };
    } catch (error) {
      child.kill();
      const { code, message } = error as NodeJS.ErrnoException;
      throw new InputError(
        code === "ENOENT" ? reason("Live.NoKubectl") : reason("Live.Failed", { error: message }),
      );
    }
  }
}
