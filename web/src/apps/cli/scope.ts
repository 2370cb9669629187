// Which pods `explain` is asked about, and whether they are stuck.
import { firstFew, type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { Diagnosis, Triage } from "../../engine/diagnosis.ts";
import { joinedWarnings } from "../../engine/reason-fields.ts";
import type { Manifest } from "../../engine/scenario.ts";
import { fields } from "../../input/values.ts";
import type { OpenCase } from "../../model/library/explain.ts";
import english from "./live.txt";

const reason = reasonsIn(english);

const ON_THEIR_WAY: Triage[] = ["fits", "nominated", "terminating"];

/** The pods of other namespaces still take their room. */
export function inNamespace(opened: OpenCase, namespace: string, objects: Manifest[]): OpenCase {
  const { overview } = opened;
  const waiting = opened.waiting.filter((key) => key.startsWith(`${namespace}/`));
  const count = opened.waiting.length - waiting.length;
  const isKnown =
    waiting.length > 0 || objects.some(({ metadata }) => fields(metadata).namespace === namespace);
  const warningsData = [
    ...(isKnown ? [] : [reason("Live.NoSuchNamespace", { namespace })]),
    ...(count ? [reason("Live.WaitElsewhere", { count })] : []),
  ];
  const warnings = warningsData.map((warning) => sentence(warning));
  return {
    ...opened,
    waiting,
    overview: {
      ...overview,
      ...joinedWarnings(overview, { warnings, warningsData }),
    },
  };
}

/** Absent if nothing is. */
export function whatIsStuck({
  pods,
  basis,
  messages = [],
  shortOwners = [],
}: Diagnosis): Reason | undefined {
  const refusals =
    basis === "messages" ? messages.filter((one) => one.refusal && !one.outdated) : [];
  const names = [
    ...Object.keys(pods).filter((pod) => !ON_THEIR_WAY.includes(pods[pod].status)),
    ...shortOwners.filter(({ deliberate }) => !deliberate).map(({ kind, key }) => `${kind} ${key}`),
    ...refusals.map(({ subjects, text }) => subjects[0]?.name ?? text),
  ];
  return names.length ? reason("Live.Stuck", { names: firstFew(names) }) : undefined;
}
