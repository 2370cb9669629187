// Events and descriptions that are given in place of a dump, or beside one.
import { type Catalogue, reasonsIn, sentence } from "../../base/reason.ts";
import type { Overview } from "../../engine/diagnosis.ts";
import type { DecodedMessage } from "../../engine/messages.ts";
import { SAVE_DUMP } from "../../input/dump-command.ts";
import { decoded, type Source } from "../../input/sources.ts";
import english from "./messages.txt";

const reason = reasonsIn(english);

export interface Pasted {
  messages: DecodedMessage[];
  /** To be read as usual. An empty scenario if there are only messages. */
  objects: Source[];
  isAlone: boolean;
}

const LONGEST_TEXT = 20_000_000;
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

export async function separateMessages(
  sources: Source[],
  decode: (text: string) => Promise<DecodedMessage[]> | DecodedMessage[],
  catalogue?: Catalogue,
): Promise<Pasted> {
  const [messages, objects]: [DecodedMessage[], Source[]] = [[], []];
  for (const source of decoded(sources, catalogue)) {
    const found = mayBeMessages(source.content) ? await decode(source.content) : [];
    messages.push(...found);
    if (found.length === 0) objects.push(source);
  }
  const isAlone = messages.length > 0 && objects.length === 0;
  return { messages, objects: isAlone ? [NOTHING] : objects, isAlone };
}

/** What the messages add to the overview of the objects, or put in its place. */
export function overviewOf(
  { messages, isAlone }: Pasted,
  catalogue?: Catalogue,
): Partial<Overview> {
  if (!isAlone) return messages.length > 0 ? { messages } : {};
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
