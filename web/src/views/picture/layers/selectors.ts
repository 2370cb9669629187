// The pod's terms and, on each node, the labels that they ask about. No other labels.
import type { NodeTerm } from "../../../engine/evidence.ts";
import type { NodeView } from "../../../engine/protocol.ts";
import { HOST_LABEL } from "../../../model/actions/node-traits.ts";
import type { Context, FocusedContext, Layer } from "../layer.ts";
import { withoutPrefixes } from "../names.ts";
import { about, flow, type Piece } from "../pieces.ts";
import { label, pill, QUIET, reason, strong } from "../text.ts";

const MOST_TERMS = 4;
const MOST_REQUIREMENTS = 6;

export function selectorsLayer(context: FocusedContext): Layer {
  const terms = context.focus.evidence.nodeTerms;
  if (terms.length === 0) return labelsLayer(context);
  const from = (source: NodeTerm["source"]) => terms.filter((term) => term.source === source);
  const inWords = ({ requirements }: NodeTerm) =>
    reason("Selectors.All", {
      requirements: requirements
        .slice(0, MOST_REQUIREMENTS)
        .map(({ text }) => strong(withoutPrefixes(text))),
    });
  // Of these, one is enough. They are numbered, so that a node can say how it fares with each.
  const numberOf = (term: NodeTerm) => {
    const rivals = ["required", "profile"].includes(term.source) ? from(term.source) : [];
    return rivals.length > 1 ? rivals.indexOf(term) + 1 : 0;
  };
  const anyOf = (code: string, some: NodeTerm[]) => {
    const each = some
      .slice(0, MOST_TERMS)
      .map((term) =>
        numberOf(term)
          ? reason("Selectors.Numbered", { number: numberOf(term), term: inWords(term) })
          : inWords(term),
      );
    return some.length > 0 ? reason(code, { terms: each }) : [];
  };

  function traits(node: NodeView, width: number): Piece[] {
    const met = context.evidenceOn(node).met ?? [];
    const seen = new Set<string>();
    return terms.flatMap((term, index) => {
      const number = numberOf(term);
      if (number > MOST_TERMS) return [];
      const answers = term.requirements.map(({ key }, at) => ({ key, isMet: !!met[index]?.[at] }));
      const unmet = answers.filter(({ isMet }) => !isMet);
      const telling = answers.length > MOST_REQUIREMENTS && unmet.length > 0 ? unmet : answers;
      const pills = telling.slice(0, MOST_REQUIREMENTS).flatMap(({ key, isMet }) => {
        const id = [number, term.weight, key, isMet].join();
        if (seen.has(id)) return [];
        seen.add(id);
        return labelPill(
          context,
          node,
          key,
          width - (number ? 20 : 0),
          isMet,
          unmet.length ? undefined : term.weight,
          !!term.weight,
        );
      });
      return number ? flow([label(`(${number})`, QUIET), ...pills], width) : pills;
    });
  }

  return {
    asks: [
      anyOf("Selectors.Needs", from("nodeSelector")),
      anyOf("Selectors.Needs", from("required")),
      anyOf("Selectors.ProfileNeeds", from("profile")),
      ...from("preferred")
        .slice(0, MOST_TERMS)
        .map((term) =>
          reason("Selectors.Prefers", { term: inWords(term), weight: term.weight ?? 0 }),
        ),
    ].flat(),
    traits,
    wordsFor: ({ plugin }) => (plugin === "NodeAffinity" ? reason("Selectors.NoMatch") : undefined),
    likeness: (node) => context.evidenceOn(node).met,
  };
}

function labelPill(
  { showsVerdicts }: Context,
  { name, labels }: NodeView,
  key: string,
  width: number,
  isMet: boolean,
  gain: number | undefined,
  isPreferred: boolean,
): Piece {
  const value = key === "metadata.name" ? name : labels[key];
  const short = withoutPrefixes(key);
  const found =
    value === undefined ? reason("Picture.NoLabel", { key: short }) : `${short}=${value}`;
  const text =
    gain && showsVerdicts ? reason("Selectors.Gains", { label: found, weight: gain }) : found;
  const piece = !showsVerdicts
    ? pill(undefined, text, width, "muted")
    : isMet
      ? pill("check", text, width, "good")
      : pill(isPreferred ? "dash" : "cross", text, width, isPreferred ? "muted" : "bad");
  return about(piece, { names: [key, short, `${key}=${value}`, `${short}=${value}`] });
}

const MOST_LABELS = 4;

/** With no pod to ask about them: the labels that set the nodes apart. */
export function labelsLayer({ view }: Context): Layer {
  const isEverywhere = (key: string, value: string) =>
    key.includes("kubernetes.io/") && view.nodes.every(({ labels }) => labels[key] === value);
  const telling = ({ labels }: NodeView) =>
    Object.entries(labels)
      .filter(([key, value]) => key !== HOST_LABEL && !isEverywhere(key, value))
      .map(([key, value]) => withoutPrefixes(`${key}=${value}`));
  return {
    traits: (node, width) => {
      const all = telling(node);
      const more = all.length - MOST_LABELS;
      return [
        ...all
          .slice(0, MOST_LABELS)
          .map((text) =>
            about(pill(undefined, text, width, "muted"), { names: [text, text.split("=")[0]] }),
          ),
        more > 0 && label(reason("Picture.More", { count: more }), QUIET, width),
      ];
    },
    likeness: ({ zone }) => zone,
  };
}
