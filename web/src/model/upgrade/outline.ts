import { reasonsIn } from "../../base/reason.ts";
import type { Upgrade } from "../../engine/upgrade.ts";
import type { Line } from "../diagnosis/outline.ts";
import { casesTold, type Finding, findingsOf, headline } from "./findings.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** An upgrade as lines of plain text, for the terminal and for Markdown to dress. */
export function outlineUpgrade(upgrade: Upgrade, inFull: boolean): Line[] {
  const findings = findingsOf(upgrade);
  const section = (title: Line, some: Finding[]): Line[] =>
    some.length > 0 ? [title, ...some.flatMap((one) => outlineFinding(one, inFull))] : [];
  return [
    { role: "text", text: headline(upgrade) },
    ...section(
      { role: "title", text: reason("UpgradeSection.Matters"), tone: "bad" },
      findings.filter(({ matters }) => matters),
    ),
    ...section(
      { role: "title", text: reason("UpgradeSection.Lesser") },
      findings.filter(({ matters }) => !matters),
    ),
    ...(upgrade.warnings.length > 0
      ? [{ role: "title", text: reason("UpgradeSection.Warnings"), tone: "notable" } as const]
      : []),
    ...upgrade.warnings.map((text): Line => ({ role: "item", text })),
  ];
}

function outlineFinding(finding: Finding, inFull: boolean): Line[] {
  const { title, lead, causes, cases } = finding;
  const told = inFull ? cases : cases.slice(0, casesTold(finding));
  const untold = cases.length - told.length;
  return [
    { role: "heading", text: title },
    ...told.flatMap(({ summary, messages }): Line[] => [
      { role: "item", text: summary },
      ...messages.map((message): Line => ({
        role: "detail",
        text: reason("UpgradeCase.Said", message),
        tone: "faint",
      })),
    ]),
    ...(untold
      ? [{ role: "item", text: reason("UpgradeCase.More", { count: untold }) } as const]
      : []),
    { role: "text", text: lead },
    ...causes.map((cause): Line => ({
      role: "item",
      text: reason("UpgradeCause.Line", { ...cause }),
      tone: "notable",
    })),
  ];
}
