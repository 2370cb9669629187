import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { Diagnosis, Gap, Overview } from "../../engine/diagnosis.ts";
import type { SizingQuestion } from "../../engine/sizing.ts";
import { diagnosisAsMarkdown, linesAsMarkdown } from "../../model/diagnosis/markdown.ts";
import { type Line, outlineCluster, outlineDiagnosis } from "../../model/diagnosis/outline.ts";
import { outlineLeastNodes, outlineSpareNodes } from "../../model/diagnosis/sizing.ts";
import { outlineCapacity, outlineDrain } from "../../model/diagnosis/what-if.ts";
import {
  CASE,
  diagnose,
  type OpenCase,
  readCase,
  warned,
  withCase,
} from "../../model/library/explain.ts";
import { releaseSentence } from "../../model/store/release-words.ts";
import { InputError } from "../../input/input-error.ts";
import { withReleaseOption } from "../../input/release-option.ts";
import { type Command, UsageError } from "./arguments.ts";
import type { File } from "./files.ts";
import { fetchDump } from "./live.ts";
import { inNamespace, whatIsStuck } from "./scope.ts";
import { forTerminal, linesForTerminal } from "./lines.ts";
import { Progress } from "./progress.ts";
import { jsonForTerminal, jsonLines } from "./terminal.ts";
import english from "../../model/diagnosis/sentences.txt";

const reason = reasonsIn(english);

export function checkExplain(command: Command): void {
  const { markdown, pod, capacity, drain, drainZone, handOver, leastNodes, survive } = command;
  const drains = drain.length + drainZone.length;
  const others = [capacity, drains, handOver, leastNodes, command.spareNodes].filter(
    Boolean,
  ).length;
  const { live, context, kubeconfig, as, allNamespaces, namespace } = command;
  const problems = {
    "choose one of --pod, --capacity, --drain (or --drain-zone), --hand-over, --least-nodes and --spare-nodes":
      others + (pod ? 1 : 0) > 1,
    "--hand-over prints a scenario, which is JSON": handOver && markdown,
    "--survive and --zones go with --least-nodes": (survive ?? command.zones) && !leastNodes,
    "--survive takes node or zone": survive && !["node", "zone"].includes(survive),
    "--fail-if-stuck is about Pending pods, and goes with no other question":
      command.failIfStuck && others,
    "--context, --kubeconfig and --as go with --live": (context ?? kubeconfig ?? as) && !live,
    "choose --namespace or --all-namespaces": namespace && allNamespaces,
  };
  const [problem] = Object.entries(problems).find(([, holds]) => holds) ?? [];
  if (problem) throw new UsageError(problem);
}

interface Explained {
  output: Iterable<string>;
  /** With `--fail-if-stuck`, what is. */
  stuck?: Reason;
}

/** `schedscope explain`. */
export async function explain(sources: File[], command: Command): Promise<Explained> {
  const progress = new Progress(process.stderr);
  return explainWith(progress, sources, command).finally(() => progress.erase());
}

async function explainWith(
  progress: Progress,
  sources: File[],
  command: Command,
): Promise<Explained> {
  const named = command.pod ?? command.capacity ?? command.handOver;
  const asked = named?.includes("/") ? named.split("/")[0] : command.namespace;
  const { files, gaps, namespace } = command.live
    ? await fetchDump({ ...command, namespace: asked })
    : { files: [], gaps: [], namespace: command.namespace };
  const read = await readCase([...files, ...sources], undefined, progress.reading);
  const input = withReleaseOption(read, command.kubernetes, "--kubernetes");
  const keyOf = (pod?: string) =>
    pod && namespace && !pod.includes("/") ? `${namespace}/${pod}` : pod;
  const [pod, capacity, handOver] = [command.pod, command.capacity, command.handOver].map(keyOf);
  progress.working("Loading");
  return withCase({ ...input, namespace }, command.allowCode, (whole) => {
    const { overview } = whole;
    const opened = { ...whole, overview: { ...overview, gaps: [...gaps, ...overview.gaps] } };
    progress.working("Answering");
    const other = answer(opened, { ...command, capacity, handOver }, gaps);
    if (other) return { output: [other.trimEnd()] };
    const isScoped = namespace && !pod && overview.basis !== "messages";
    const scope = isScoped ? inNamespace(opened, namespace, input.scenario.cluster ?? []) : opened;
    const diagnosis = diagnose(scope, pod, undefined, progress.diagnosed);
    return {
      output: command.json
        ? jsonLines(diagnosis)
        : [told(diagnosis, scope.overview, command).trimEnd()],
      stuck: command.failIfStuck ? whatIsStuck(diagnosis) : undefined,
    };
  });
}

function withoutStarts(overview: Overview): Overview {
  return { ...overview, notStarted: { count: 0, pods: [] }, shortOwners: [], stoppedPods: [] };
}

/** To any question but why pods wait. `unfetched` are the gaps that `--live` has left. */
function answer(opened: OpenCase, command: Command, unfetched: Gap[]): string | undefined {
  const { engine, overview } = opened;
  const { json, markdown, capacity, drain, drainZone, handOver, leastNodes } = command;
  const print = (result: { caveats: string[]; gaps?: Gap[] }, lines: Line[]): string => {
    const gaps = unfetched.length ? [...unfetched, ...(result.gaps ?? [])] : result.gaps;
    if (json) return jsonForTerminal(warned({ ...result, gaps }, overview));
    const all = [
      ...lines,
      { role: "text", text: releaseSentence(overview.release) } as const,
      ...outlineCluster(withoutStarts(overview), true),
    ];
    return markdown ? forTerminal(linesAsMarkdown(all)) : linesForTerminal(all);
  };
  if (leastNodes) {
    const survive = command.survive as SizingQuestion["survive"];
    const zones = command.zones?.split(",").map((zone) => zone.trim());
    const result = engine.request("leastNodes", { ...CASE, shape: leastNodes, survive, zones });
    return print(result, outlineLeastNodes(result));
  }
  if (command.spareNodes) {
    const result = engine.request("spareNodes", CASE);
    return print(result, outlineSpareNodes(result));
  }
  if (capacity) {
    const result = engine.request("capacity", { ...CASE, pod: capacity });
    return print(result, outlineCapacity(result));
  }
  if (drain.length + drainZone.length > 0) {
    const result = engine.request("drain", { ...CASE, nodes: drain, zones: drainZone });
    return print(result, outlineDrain(result));
  }
  if (handOver) {
    const result = engine.request("handOver", { ...CASE, pod: handOver });
    if (result) return jsonForTerminal(result.scenario);
    throw new InputError(sentence(reason("Outline.NoHandOver", { pod: handOver })));
  }
  return undefined;
}

function told(diagnosis: Diagnosis, overview: Overview, command: Command): string {
  const { markdown, verbose, pod } = command;
  // The text tells each gap beside its pod, and not again among the warnings.
  const shown = { ...diagnosis, ...(pod ? withoutStarts(overview) : overview) };
  if (markdown) return forTerminal(diagnosisAsMarkdown(shown));
  return linesForTerminal(outlineDiagnosis(shown, verbose || Object.keys(shown.pods).length === 1));
}
