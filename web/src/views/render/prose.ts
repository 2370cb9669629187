// An account as text, below its figure.
import { reasonsIn, sentence, speaking } from "../../base/reason.ts";
import type { Account } from "./account.ts";
import { markdownText, markupText } from "../../base/escape.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export function markdownImage(picture: string): string {
  const address = picture.replace(/[^\w./-]/gu, (mark) => percentEncoded(mark));
  return `![${markdownText(sentence(reason("Still.Description")))}](${address})`;
}

/** `picture` is the relative address of the figure, if it is written too. */
export function markdownOf(account: Account, picture?: string): string {
  const { title, description, chapters, outcome, release, warnings } = account;
  const blocks = [
    `## ${markdownText(title)}`,
    description && markdownText(description),
    picture && speaking(account.translation, () => markdownImage(picture)),
    ...chapters.flatMap(({ title, moves }) => [
      `**${markdownText(title)}**`,
      moves
        .flatMap(({ text, details }) => [
          `- ${markdownText(text)}`,
          ...details.map((detail) => `    - ${markdownText(detail)}`),
        ])
        .join("\n"),
    ]),
    markdownText(outcome),
    markdownText(release),
    ...warnings.map((warning) => `> ${markdownText(warning)}`),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** The figure and the text as children for `<sched-scope>`. No line is blank, for Markdown's sake. */
export function htmlOf(account: Account, inlineSvg: string): string {
  const { description, chapters, outcome, release, warnings } = account;
  const paragraph = (text: string) => `<p>${markupText(text)}</p>`;
  const list = (items: string[]) =>
    items.length ? `<ul>${items.map((item) => `<li>${item}</li>`).join("\n")}</ul>` : "";
  const blocks = [
    `<div lang="${account.translation.lang}">`,
    inlineSvg.trimEnd(),
    description && paragraph(description),
    ...chapters.flatMap(({ title, moves }) => [
      `<p><strong>${markupText(title)}</strong></p>`,
      list(moves.map(({ text, details }) => markupText(text) + list(details.map(markupText)))),
    ]),
    paragraph(outcome),
    paragraph(release),
    ...warnings.map(paragraph),
    "</div>",
  ];
  return `${blocks.filter(Boolean).join("\n")}\n`;
}

function percentEncoded(character: string): string {
  const encoded = encodeURIComponent(character);
  return encoded === character ? `%${character.charCodeAt(0).toString(16)}` : encoded;
}
