// The pod's terms and, on each node, the labels that they ask about. No other labels.
import { firstFew, type Reason } from "../../../base/reason.ts";
import type { NodeTerm } from "../../../engine/evidence.ts";
import type { NodeView } from "../../../engine/protocol.ts";
import { HOST_LABEL } from "../../../model/actions/node-traits.ts";
import type { Context, FocusedContext, Layer } from "../layer.ts";
import { labelOf, labelText, shortKey, withoutPrefixes } from "../names.ts";
import { about, flow, framed, padded, type Piece, row } from "../pieces.ts";
import { label, pill, QUIET, reason, strong } from "../text.ts";

const MOST_TERMS = 4;
const MOST_REQUIREMENTS = 6;
const MOST_LABELS = 4;

export function selectorsLayer(context: FocusedContext): Layer {
  const { focus, view, showsVerdicts, evidenceOn } = context;
  const terms = focus.evidence.nodeTerms;
  if (terms.length === 0) return labelsLayer(context);
  const from = (source: NodeTerm["source"]) => terms.filter((term) => term.source === source);
  // Of these, one is enough. They are numbered, so that a node can say how it fares with each.
  const numberOf = (term: NodeTerm) => {
    const rivals = ["required", "profile"].includes(term.source) ? from(term.source) : [];
    return rivals.length > 1 ? rivals.indexOf(term) + 1 : 0;
  };
  const isMetSomewhere = (term: NodeTerm) =>
    view.nodes.some((node) => evidenceOn(node).met?.[terms.indexOf(term)]?.every(Boolean));
  const undrawn = terms.filter((term) => numberOf(term) > MOST_TERMS && !isMetSomewhere(term));
  const isDrawn = (term: NodeTerm) => !undrawn.includes(term);
  const anyOf = (code: string, some: NodeTerm[]) =>
    some.filter(isDrawn).map((term, index) => {
      const number = numberOf(term);
      const words = number
        ? reason("Selectors.Numbered", { number, term: inWords(term) })
        : inWords(term);
      return reason(index > 0 ? "Selectors.Or" : code, { term: words });
    });

  function traits(node: NodeView, width: number): Piece[] {
    const { met = [] } = evidenceOn(node);
    const seen = new Set<string>();
    return terms.flatMap((term, index) => {
      const number = numberOf(term);
      if (!isDrawn(term)) return [];
      const answers = term.requirements.map(({ key }, at) => ({ key, isMet: !!met[index]?.[at] }));
      const unmet = answers.filter(({ isMet }) => !isMet);
      const telling = answers.length > MOST_REQUIREMENTS && unmet.length > 0 ? unmet : answers;
      // What a node lacks does not count against it if it is only preferred, or another term is met.
      const isForgiven =
        !!term.weight ||
        terms.some(
          (other, at) => number && other.source === term.source && met[at]?.every(Boolean),
        );
      const room = width - (number ? 28 : 0);
      const pills = telling.slice(0, MOST_REQUIREMENTS).flatMap(({ key, isMet }) => {
        const id = [number, term.weight, key, isMet].join();
        if (seen.has(id)) return [];
        seen.add(id);
        return labelPill(
          node,
          key,
          room,
          !showsVerdicts ? "unjudged" : isMet ? "met" : isForgiven ? "forgiven" : "unmet",
        );
      });
      if (!number) return pills;
      const option = padded(row([label(`(${number})`, QUIET), flow(pills, room, 3)], 4), 4, 3);
      return framed(option, {
        stroke: showsVerdicts && unmet.length === 0 ? "good" : "rule",
        radius: 7,
      });
    });
  }

  const preferred = from("preferred").sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0));
  return {
    asks: [
      ...anyOf("Selectors.Needs", from("nodeSelector")),
      ...anyOf("Selectors.Needs", from("required")),
      ...anyOf("Selectors.ProfileNeeds", from("profile")),
      ...(undrawn.length > 0 ? [reason("Selectors.MoreTerms", { count: undrawn.length })] : []),
      ...firstFew(
        preferred.map((term) =>
          reason("Selectors.Prefers", { term: inWords(term), weight: term.weight ?? 0 }),
        ),
        MOST_TERMS,
      ),
    ],
    traits,
    wordsFor: ({ plugin }) => (plugin === "NodeAffinity" ? reason("Selectors.NoMatch") : undefined),
    likeness: (node) => evidenceOn(node).met,
  };
}

function inWords({ requirements }: NodeTerm): Reason {
  const each = requirements
    .slice(0, MOST_REQUIREMENTS)
    .map(({ text }) =>
      strong(withoutPrefixes(text).replace(/=$/, "").replace(" notin (", " not in (")),
    );
  const more = requirements.length - each.length;
  return reason("Selectors.All", {
    requirements: more ? [...each, reason("List.More", { count: more })] : each,
  });
}

const ANSWERS = {
  unjudged: [undefined, "muted"],
  met: ["check", "good"],
  forgiven: ["dash", "muted"],
  unmet: ["cross", "bad"],
} as const;

function labelPill(
  node: NodeView,
  key: string,
  width: number,
  answer: keyof typeof ANSWERS,
): Piece {
  const value = key === "metadata.name" ? node.name : labelOf(node, key);
  // A missing prefix is a common mistake, and a shortened key would hide it.
  const twin = Object.keys(node.labels).find(
    (other) => other !== key && shortKey(other) === shortKey(key),
  );
  const lack = twin
    ? reason("Selectors.OnlyTwin", { key, twin })
    : reason("Picture.NoLabel", { key: withoutPrefixes(key) });
  const text = value === undefined ? lack : twin ? `${key}=${value}` : labelText(key, value);
  const [icon, colour] = ANSWERS[answer];
  return about(pill(icon, text, width, colour), { names: namesOfLabel(key, value) });
}

function namesOfLabel(key: string, value = ""): string[] {
  return [key, withoutPrefixes(key), `${key}=${value}`, labelText(key, value)];
}

/** With no pod to ask about them: the labels that set the nodes apart. */
export function labelsLayer({ view, lastingKeys }: Context): Layer {
  const everywhere = Object.entries(view.nodes[0]?.labels ?? {})
    .filter(
      ([key, value]) =>
        key.includes("kubernetes.io/") && view.nodes.every(({ labels }) => labels[key] === value),
    )
    .map(([key]) => key);
  return {
    traits: (node, width) => {
      const keys = Object.keys(node.labels).filter(
        (key) => key !== HOST_LABEL && !everywhere.includes(key) && !lastingKeys.includes(key),
      );
      const more = keys.length - MOST_LABELS;
      return [
        ...keys.slice(0, MOST_LABELS).map((key) => labelPill(node, key, width, "unjudged")),
        more > 0 && label(reason("Picture.More", { count: more }), QUIET, width),
      ];
    },
    likeness: ({ zone }) => zone,
  };
}
