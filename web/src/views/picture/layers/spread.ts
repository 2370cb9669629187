// The pods that count in each domain, and the sum that gives its skew.
import { type Operand, sentence } from "../../../base/reason.ts";
import type { Spread } from "../../../engine/evidence.ts";
import type { FocusedContext, Layer } from "../layer.ts";
import { keyInWords } from "../names.ts";
import type { Colour } from "../palette.ts";
import * as kit from "../pieces.ts";
import { bystander, hueOf, namespaceRule } from "../pods.ts";
import { marked, paragraph, QUIET, reason, SMALL, strong } from "../text.ts";

const MOST_CONSTRAINTS = 3;
const OVER_MAX_SKEW = ["PodTopologySpread.OverMaxSkew", "PodTopologySpread.TooFewDomains"];
/** Stands for a domain that `minDomains` wants and no node has. No label can have this value. */
const MISSING = "?";
const TOWER = { width: 26, height: 52, storey: 13 };

export function spreadLayer(context: FocusedContext): Layer {
  const { focus, view, showsVerdicts, podsByKey } = context;
  const isHard = ({ whenUnsatisfiable }: Spread) => whenUnsatisfiable === "DoNotSchedule";
  const urgency = (spread: Spread) =>
    Number(isHard(spread)) +
    Number(Object.values(spread.domains).some(({ overMaxSkew }) => overMaxSkew));
  const constraints = focus.evidence.spread
    .filter((one) => !one.byDefault || (Object.keys(one.domains).length > 1 && one.pods.length > 0))
    .sort((a, b) => urgency(b) - urgency(a))
    .slice(0, MOST_CONSTRAINTS);
  const home = view.nodes.find(({ name }) => name === focus.pod.node);
  const counted = new Set(constraints.flatMap(({ pods }) => pods));
  const [first] = [...counted].flatMap((key) => podsByKey.get(key) ?? []);

  function note(spread: Spread, value: string, width: number, isOnNode = false): kit.Piece {
    const { adds, maxSkew, domains } = spread;
    if (value === MISSING)
      return paragraph(reason("Spread.Missing"), width, { size: 12, bold: true });
    if (!Object.hasOwn(domains, value))
      return marked("dash", reason("Spread.NotCounted"), width, QUIET);
    const { skew, overMaxSkew, fewest = spread.fewest } = domains[value];
    // The evidence leaves the pod itself out.
    const isHere = home?.labels[spread.topologyKey] === value;
    const count = domains[value].count + (isHere && !showsVerdicts ? adds : 0);
    const counting = isHere && showsVerdicts ? "Spread.CountBefore" : "Spread.Count";
    const isJudged = showsVerdicts && isHard(spread);
    const colour = overMaxSkew ? "bad" : "good";
    const sum = reason("Spread.Sum", { count, adds, fewest, skew: strong(skew) });
    const sign = overMaxSkew ? "cross" : "check";
    const matching = (room: number) => paragraph(reason(counting, { count }), room, QUIET);
    if (isOnNode)
      return isJudged ? marked(sign, sum, width, { size: SMALL, colour }) : matching(width);

    const tallest = kit.most(Object.values(domains).map((domain) => domain.count)) + adds;
    const hasTower = width >= 130;
    const room = width - (hasTower ? TOWER.width + 8 : 0);
    const limit = reason(overMaxSkew ? "Spread.Over" : "Spread.Within", { maxSkew });
    const judgement = [
      paragraph(sum, room, { size: 12 }),
      marked(sign, limit, room, { size: 12, colour, bold: true }),
    ];
    const words = kit.column([matching(room), ...(isJudged ? judgement : [])], 1);
    const newcomer = isJudged && adds > 0 ? colour : undefined;
    return kit.row(
      [hasTower && tower(count, tallest, hueOf(context, first ?? focus.pod), newcomer), words],
      8,
      1,
    );
  }

  const hard = constraints.find(isHard);
  return {
    asks: constraints
      .flatMap((spread): Operand[] => {
        const { topologyKey, maxSkew, missedMinDomains, byDefault } = spread;
        const key = keyInWords(topologyKey);
        const code = byDefault
          ? "Spread.ByDefault"
          : isHard(spread)
            ? "Spread.Needs"
            : "Spread.Prefers";
        const domains = Object.keys(spread.domains).length;
        return [
          reason(code, {
            selector: strong(spread.selector),
            key: strong(key),
            maxSkew: strong(maxSkew),
          }),
          ...(missedMinDomains
            ? [reason("Spread.TooFewDomains", { minDomains: strong(missedMinDomains), domains })]
            : []),
        ];
      })
      .concat(namespaceRule(constraints)),
    below: (width) => hard && showsVerdicts && paragraph(reason("Spread.Legend"), width, QUIET),
    topologyKeys: constraints.map(({ topologyKey }) => topologyKey),
    emptyDomains: (key) =>
      constraints.some((one) => one.topologyKey === key && one.missedMinDomains) ? [MISSING] : [],
    domainNotes: (key, value, width, isOnNode) =>
      constraints
        .filter(({ topologyKey }) => topologyKey === key)
        .map((spread) => value !== undefined && note(spread, value, width, isOnNode)),
    markOf: (pod) => {
      if (counted.has(pod.key)) return { isBystander: false };
      return constraints.length > 0 ? bystander(pod, constraints) : undefined;
    },
    wordsFor: ({ detailCode = "", operands }, node) => {
      const key = keyInWords(sentence(operands?.topologyKey ?? ""));
      if (!OVER_MAX_SKEW.includes(detailCode)) return undefined;
      const isWithin = ({ topologyKey, domains }: Spread) =>
        !domains[node.labels[topologyKey]]?.overMaxSkew;
      if (context.evidenceOn(node).nominated && constraints.every(isWithin))
        return reason("Spread.TooUnevenWithNominated");
      return reason(constraints.length > 1 ? "Spread.TooUnevenBy" : "Spread.TooUneven", { key });
    },
    likeness: ({ labels }) =>
      constraints.map(({ topologyKey, domains }) => domains[labels[topologyKey]]?.count),
  };
}

/** A storey for each pod, to one scale in every domain, and a dashed one for the newcomer. */
function tower(count: number, tallest: number, fill: Colour, newcomer?: Colour): kit.Piece {
  const storey = Math.min(TOWER.storey, TOWER.height / Math.max(1, tallest));
  const isFine = storey < 4;
  const storeys = isFine
    ? [kit.rect(TOWER.width, storey * count, { fill })]
    : Array.from({ length: count }, () => kit.rect(TOWER.width, storey - 1.5, { fill, radius: 2 }));
  const look = { stroke: newcomer, dashed: true, thickness: 1.3, radius: 2 };
  const top = newcomer && kit.rect(TOWER.width, Math.max(4, storey - 1.5), look);
  return kit.column([top, ...storeys, kit.rect(TOWER.width, 1, { fill: "edge" })], 1.5);
}
