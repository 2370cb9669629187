// The entries of the page's list that are about more than one waiting pod.
import { html, nothing } from "lit";
import { sentence } from "../../base/reason.ts";
import type { Surroundings } from "../../engine/surroundings.ts";
import { poolsHeading, SURROUNDINGS } from "../../model/diagnosis/surroundings.ts";
import {
  type FindingAction,
  findingList,
  noteList,
  poolTable,
} from "../../tools/diagnosis/surroundings.ts";

interface Entry {
  topic: string;
  title: string;
  gist: string;
  draw(actionFor: FindingAction): unknown;
}

const LISTS = ["shortOwners", "stoppedPods"] as const;

export function firstFindingTopic(around: Surroundings): string | undefined {
  return LISTS.find((topic) => around[topic]?.length);
}

export function surroundingsTopics(around: Surroundings): Entry[] {
  const { pools = [], notes = [] } = around;
  const lists = LISTS.flatMap((topic) => {
    const findings = around[topic] ?? [];
    const gist = findings.slice(0, 5).map(({ key }) => key);
    const title = sentence(SURROUNDINGS[topic]);
    const draw = (actionFor: FindingAction) => findingList(findings, actionFor);
    return gist.length ? { topic, title, gist: gist.join(", "), draw } : [];
  });
  if (pools.length + notes.length === 0) return lists;
  const draw = () =>
    html`${pools.length ? poolTable(pools) : nothing} ${notes.length ? noteList(notes) : nothing}`;
  const gist = pools.map(({ name }) => name).join(", ");
  return [...lists, { topic: "pools", title: sentence(poolsHeading(around)), gist, draw }];
}
