// Events and descriptions that are given in place of a dump, or beside one.
import { type Catalogue, reasonsIn, sentence } from "../../base/reason.ts";
import type { Overview } from "../../engine/diagnosis.ts";
import type { DecodedMessage } from "../../engine/messages.ts";
import type { Manifest } from "../../engine/scenario.ts";
import { SAVE_DUMP } from "../../input/dump-command.ts";
import { readAllFields, readKeptFields } from "../../input/read-any-size.ts";
import type { Input } from "../../input/read.ts";
import { fields } from "../../input/values.ts";
import { decoded, type Source } from "../../input/sources.ts";
import english from "./messages.txt";

const reason = reasonsIn(english);

/** An input, and what is known of it apart from its objects. */
export type CaseInput = Input & { known?: Partial<Overview> };

type Decode = (text: string) => Promise<DecodedMessage[]> | DecodedMessage[];

const LONGEST_TEXT = 20_000_000;
const MOST_ROWS = 2000;
const OBJECT_FIELD = /(?:^[ \t-]*|[{,]\s*)["']?(?:apiVersion|kind|items|metadata|spec)["']?\s*:/m;
const DESCRIPTION = /^[> \t]*Name:[ \t]+\S+\s+[> \t]*Namespace:/m;
const NOTHING = { content: { apiVersion: "schedscope/v1", kind: "Scenario" } };

/** A broken dump has messages in it too, and must get its syntax error. */
function mayBeMessages(content: unknown): content is string {
  if (typeof content !== "string" || content.length > LONGEST_TEXT) return false;
  const objects = content.search(OBJECT_FIELD);
  // A description may show a manifest, in an annotation or an argument.
  return objects < 0 || DESCRIPTION.test(content.slice(0, objects));
}

/** As `readKeptFields`, but a source may also be the text of events or of `kubectl describe`. */
export async function readWithMessages(
  sources: Source[],
  decode: Decode,
  catalogue?: Catalogue,
  progress?: (share: number) => void,
): Promise<CaseInput> {
  const [messages, others]: [DecodedMessage[], Source[]] = [[], []];
  for (const source of decoded(sources, catalogue)) {
    const found = mayBeMessages(source.content) ? await decode(source.content) : [];
    messages.push(...found);
    if (found.length === 0) others.push(source);
  }
  const isText = messages.length > 0 && others.length === 0;
  const input = readKeptFields(isText ? [NOTHING] : others, catalogue, progress);
  const kept = input.scenario.cluster ?? [];
  // The filter drops the scheduler's events, which a dump's pods repeat.
  const hasOnlyEvents = !isText && kept.every(({ kind }) => kind === "Event");
  const objects = hasOnlyEvents ? (readAllFields(others).scenario.cluster ?? []) : kept;
  // Without nodes no pod can be judged, so what the cluster said of them is all that there is.
  const rows = objects.some(({ kind }) => kind === "Node") ? [] : objects.flatMap(rowsOf);
  if (rows.length > 0) messages.push(...(await decode(rows.slice(0, MOST_ROWS).join("\n\n"))));
  if (messages.length === 0) return input;
  const isAlone = isText || (rows.length > 0 && objects.every(({ kind }) => kind === "Event"));
  return { ...input, known: isAlone ? overviewOf(messages, catalogue) : { messages } };
}

/** The message of an Event or of a waiting pod, as a log would have it. */
function rowsOf({
  kind,
  metadata,
  status,
  involvedObject,
  regarding,
  message,
  note,
}: Manifest): string[] {
  const { conditions } = fields(status);
  const scheduled = [conditions ?? []]
    .flat()
    .map(fields)
    .find(({ type }) => type === "PodScheduled");
  const text = kind === "Event" ? (message ?? note) : kind === "Pod" && scheduled?.message;
  const { namespace, name } = fields(involvedObject ?? regarding ?? metadata);
  if (typeof text !== "string") return [];
  return typeof namespace === "string" && typeof name === "string"
    ? [`pod=${namespace}/${name} ${text}`]
    : [text];
}

function overviewOf(messages: DecodedMessage[], catalogue?: Catalogue): Partial<Overview> {
  const [gap, warning] = [reason("Pasted.FetchTheRest"), reason("Pasted.NoPodJudged")];
  return {
    basis: "messages",
    messages,
    gaps: [
      {
        topic: "nodes",
        message: sentence(gap, catalogue),
        messageCode: gap.code,
        command: SAVE_DUMP,
        decisive: true,
      },
    ],
    warnings: [sentence(warning, catalogue)],
    warningsData: [warning],
  };
}
