// What the tables of an attempt share: a row for each node.
import { html, nothing, type TemplateResult } from "lit";
import { firstFew, reasonsIn, sentence } from "../../base/reason.ts";
import { podName } from "../../model/narration/phrases.ts";
import { intend } from "../widgets/intent.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export const ROWS_PER_PAGE = 12;

/** Rewrites the pods' names in a text, so that they agree with the picture beside it. */
export type Naming = (text: string) => string;

export const inFull: Naming = (text) => text;

export interface Paging {
  page: number;
  turn: (page: number) => void;
}

export function nodeHeading(node: string, nominated: string[] = []): TemplateResult {
  return html`<th scope="row">
    <button class="link" @click=${intend({ type: "select", subject: { kind: "Node", key: node } })}>
      ${node}
    </button>
    ${
      nominated.length
        ? html`<span class="working"
            >${sentence(reason("Decision.WithNominated", { pods: firstFew(nominated.map(podName)) }))}</span
          >`
        : nothing
    }
  </th>`;
}
