// The domains of each term's key, and the pods that attract or repel.
import { firstFew, type Reason, sentence } from "../../../base/reason.ts";
import type { PodTerm } from "../../../engine/evidence.ts";
import { HOST_LABEL } from "../../../model/actions/node-traits.ts";
import type { FocusedContext, Layer } from "../layer.ts";
import { keyInWords, shortPodName } from "../names.ts";
import { bystander, namespaceRule } from "../pods.ts";
import { marked, reason, strong } from "../text.ts";

const MOST_TERMS = 4;

const WORDS: Record<string, string | undefined> = {
  "InterPodAffinity.AvoidsPod": "PodAffinity.TooNear",
  "InterPodAffinity.AvoidedByPod": "PodAffinity.KeptAway",
  "InterPodAffinity.NoMatch": "PodAffinity.NoneNear",
  "InterPodAffinity.NoMatchForAllTerms": "PodAffinity.NoneForAll",
};

export function podAffinityLayer(context: FocusedContext): Layer {
  const { focus, view, podsByKey, showsVerdicts } = context;
  const { podTerms } = focus.evidence;
  const members = new Map(podTerms.map((term) => [term, new Set(term.pods)]));
  const has = (term: PodTerm, key: string) => !!members.get(term)?.has(key);
  const own = podTerms.filter(({ ofOthers }) => !ofOthers);
  // Replicas keep away from each other, so each one's term would be said twice.
  const isEcho = ({ ofOthers, kind, topologyKey, pods }: PodTerm) =>
    ofOthers &&
    own.some(
      (term) =>
        term.kind === kind &&
        term.topologyKey === topologyKey &&
        pods.every((key) => has(term, key)),
    );
  // One pod must match all of the required terms, and only such pods are listed.
  const required = own.filter(({ kind, weight }) => kind === "affinity" && !weight);
  const terms = podTerms
    .filter((term) => !isEcho(term) && (!term.ofOthers || !term.weight || focus.attempt?.scores))
    .sort((a, b) => urgency(b) - urgency(a));
  const labelsOf = new Map(view.nodes.map(({ name, labels }) => [name, labels]));
  const podsIn = (term: PodTerm, value: string) =>
    term.pods
      .flatMap((key) => podsByKey.get(key) ?? [])
      .filter(({ node = "" }) => labelsOf.get(node)?.[term.topologyKey] === value);

  function note(term: PodTerm, value: string, width: number) {
    const found = podsIn(term, value);
    const attracts = term.kind === "affinity";
    if (term.startsGroup || (found.length === 0 && (term.ofOthers || term.weight))) return false;
    const isJoint = required.length > 1 && required.includes(term);
    if (isJoint && term !== required.find(({ topologyKey }) => topologyKey === term.topologyKey))
      return false;
    const selector = isJoint ? required.map((one) => one.selector) : [term.selector];
    const text = found.length
      ? reason(attracts ? "PodAffinity.AttractedBy" : "PodAffinity.RepelledBy", {
          pods: firstFew(found.map(shortPodName), 1),
        })
      : reason("PodAffinity.NoneHere", { selector });
    const helps = attracts === found.length > 0;
    const colour = helps ? "good" : term.weight ? "warn" : "bad";
    return marked(helps ? "check" : term.weight ? "dash" : "cross", text, width, {
      size: 12,
      colour,
    });
  }

  return {
    asks: [...firstFew(terms.map(inWords), MOST_TERMS), ...namespaceRule(terms)],
    topologyKeys: terms.map(({ topologyKey }) => topologyKey),
    // On a single node, the pods' own marks say it.
    domainNotes: (key, value, width) =>
      value === undefined || key === HOST_LABEL || !showsVerdicts
        ? []
        : terms
            .filter((term) => term.topologyKey === key)
            .slice(0, MOST_TERMS)
            .map((term) => note(term, value, width)),
    markOf: (pod) => {
      const term = terms.find((one) => has(one, pod.key));
      if (!term) return bystander(pod, terms);
      return term.kind === "affinity"
        ? { isBystander: false, icon: "plus", note: reason("PodAffinity.Attracts") }
        : { isBystander: false, icon: "ban", note: reason("PodAffinity.Repels") };
    },
    wordsFor: ({ detailCode = "", operands }) => {
      const leavesOut =
        detailCode === "InterPodAffinity.NoMatch" && namespaceRule(required).length > 0;
      const code = leavesOut ? "PodAffinity.NoneThatCounts" : WORDS[detailCode];
      const name = sentence(operands?.pod ?? "").replace(/.*\//, "");
      const known = view.pods.find((pod) => pod.name === name);
      const key = keyInWords(sentence(operands?.domain ?? "").split("=")[0]);
      const selector = sentence(operands?.selector ?? "").replace(/^\{|\}$/g, "");
      return code && reason(code, { pod: known ? shortPodName(known) : name, key, selector });
    },
    likeness: (node) => terms.map((term) => context.podsOn(node).some(({ key }) => has(term, key))),
  };
}

/** Required terms come first, and among those the ones that some pod matches. */
function urgency({ weight, pods, kind }: PodTerm): number {
  return (weight ? 0 : 2) + Number(kind === "affinity" || pods.length > 0);
}

const CODES = {
  affinity: {
    required: "PodAffinity.Needs",
    preferred: "PodAffinity.Prefers",
    ofOthers: "PodAffinity.IsWanted",
    preferredByOthers: "PodAffinity.IsWanted",
  },
  antiAffinity: {
    required: "PodAffinity.Avoids",
    preferred: "PodAffinity.PrefersToAvoid",
    ofOthers: "PodAffinity.IsAvoided",
    preferredByOthers: "PodAffinity.IsUnwelcome",
  },
};

function inWords(term: PodTerm): Reason {
  const { kind, topologyKey, weight = 0, ofOthers } = term;
  const key = keyInWords(topologyKey);
  const [soft, hard] = ofOthers
    ? (["preferredByOthers", "ofOthers"] as const)
    : (["preferred", "required"] as const);
  const code = CODES[kind][weight ? soft : hard];
  const words = reason(code, {
    key: strong(key),
    selector: strong(term.selector),
    weight,
  });
  return term.startsGroup ? reason("PodAffinity.StartsGroup", { term: words }) : words;
}
