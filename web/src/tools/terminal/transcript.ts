import { html } from "lit";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Output } from "../../model/kubectl/shell/shell.ts";
import english from "./transcript.txt";

export const reason = reasonsIn(english);

const MOST_LINES = 2000;
/** Longer output is announced by its length, and read in the transcript at the reader's pace. */
const MOST_LINES_SPOKEN = 6;

export interface Entry {
  command: string;
  outputs: Output[];
}

export function announcement(outputs: Output[]): string {
  const lines = outputs.flatMap(({ text }) => text.split("\n"));
  const errors = outputs.filter(({ stream }) => stream === "error").map(({ text }) => text);
  return lines.length > MOST_LINES_SPOKEN
    ? [`${lines.length} lines in kubectl output.`, ...errors].join(" ")
    : lines.join("\n") || "Done.";
}

export function transcribed({ command, outputs }: Entry) {
  const [first, ...rest] = command.split("\n");
  const echo =
    rest.length > 3
      ? `${first}\n${sentence(reason("Transcript.MoreTyped", { count: rest.length }))}`
      : command;
  return html`<div class="entry">
    <pre class="command">$ ${echo}</pre>
    ${outputs.map(({ stream, text }) => html`<pre class=${stream}>${text}</pre>`)}
  </div>`;
}

/** Leaves out the end of a long listing, but never an error. */
export function shortened(outputs: Output[]): Output[] {
  let room = MOST_LINES;
  const kept = outputs.flatMap(({ stream, text }): Output[] => {
    if (stream === "error") return [{ stream, text }];
    const lines = text.split("\n");
    const shown = lines.slice(0, Math.max(room, 0));
    room -= lines.length;
    return shown.length ? [{ stream, text: shown.join("\n") }] : [];
  });
  const note = sentence(reason("Transcript.LeftOut", { count: -room }));
  return room < 0 ? [...kept, { stream: "note", text: note }] : kept;
}
