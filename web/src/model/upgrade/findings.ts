// An upgrade's differences, sorted for a reader: by kind, and then by cause.
import { groupBy } from "../../base/group-by.ts";
import { type Reason, reasonsIn } from "../../base/reason.ts";
import type {
  DifferenceKind,
  Upgrade,
  UpgradeChange,
  UpgradeDifference,
} from "../../engine/upgrade.ts";
import { releaseWithGates } from "../store/release-words.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** The gravest first. */
const TITLES: Record<DifferenceKind, string> = {
  refusal: "UpgradeKind.Refusal",
  pending: "UpgradeKind.Pending",
  victims: "UpgradeKind.Victims",
  node: "UpgradeKind.Node",
  existence: "UpgradeKind.Existence",
  wait: "UpgradeKind.Wait",
  tie: "UpgradeKind.Tie",
  attempts: "UpgradeKind.Attempts",
  message: "UpgradeKind.Message",
  scores: "UpgradeKind.Scores",
};

export interface Cause {
  name: string;
  /** "new in 1.36". */
  when: Reason;
  description: string;
}

export interface Case {
  summary: Reason | string;
  /** What each release says, where it says something. */
  messages: { release: string; text: string }[];
}

/** Differences of one kind that have one cause. */
export interface Finding {
  title: Reason;
  matters: boolean;
  /** Says that several causes are needed together, or only names the one. */
  lead: Reason;
  causes: Cause[];
  cases: Case[];
}

/** The cases that are told of each finding, unless all are asked for. */
export const casesTold = ({ matters }: Finding): number => (matters ? 8 : 2);

export function headline({ from, to, differences, podsCompared }: Upgrade): Reason {
  const grave = differences.filter(({ matters }) => matters).length;
  const lesser = differences.length - grave;
  const answer = grave
    ? reason("UpgradeVerdict.Matters", { count: grave })
    : lesser
      ? reason("UpgradeVerdict.OnlyLesser", { count: lesser })
      : podsCompared
        ? reason("UpgradeVerdict.Same", { count: podsCompared })
        : reason("UpgradeVerdict.NoPods");
  return reason("UpgradeVerdict.Headline", {
    from: releaseWithGates(from),
    to: releaseWithGates(to),
    answer,
  });
}

export function findingsOf(upgrade: Upgrade): Finding[] {
  const kinds = Object.keys(TITLES);
  const sorted = upgrade.differences.toSorted(
    (a, b) =>
      Number(b.matters) - Number(a.matters) || kinds.indexOf(a.kind) - kinds.indexOf(b.kind),
  );
  const alike = groupBy(sorted, ({ matters, kind, causes }) => [matters, kind, ...causes].join());
  return [...alike.values()].map((differences) => {
    const [{ kind, matters, causes }] = differences;
    return {
      title: reason(TITLES[kind]),
      matters,
      lead: reason("UpgradeCause.Lead", { count: causes.length }),
      causes: upgrade.changes
        .filter(({ name }) => causes.includes(name))
        .map((change) => causeOf(change, upgrade)),
      cases: differences.map((difference) => caseOf(difference, upgrade)),
    };
  });
}

function causeOf({ name, description, starts, release }: UpgradeChange, upgrade: Upgrade): Cause {
  const [ifStarts, ifEnds] = upgrade.downgrade
    ? ["UpgradeCause.StillTrue", "UpgradeCause.NotYetTrue"]
    : ["UpgradeCause.New", "UpgradeCause.Ends"];
  return { name, description, when: reason(starts ? ifStarts : ifEnds, { release }) };
}

function caseOf(difference: UpgradeDifference, { from, to }: Upgrade): Case {
  const { summary, follows, before, after } = difference;
  const said = (release: string, text?: string) => (text ? [{ release, text }] : []);
  return {
    summary: follows ? reason("UpgradeCase.Follows", { summary }) : summary,
    messages: [...said(from.name, before.message), ...said(to.name, after.message)],
  };
}
