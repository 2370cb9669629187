// The nodes, in a box for each domain of the topology keys that the layers name.
import { groupBy } from "../../base/group-by.ts";
import type { NodeView } from "../../engine/protocol.ts";
import { HOST_LABEL } from "../../model/actions/node-traits.ts";
import type { Context } from "./layer.ts";
import { groupsOf } from "./like-nodes.ts";
import { labelOf, labelText, shortKey } from "./names.ts";
import { nodeCard, type NodeGroup, nodeRows } from "./node.ts";
import { columnsFor, grid, type Panel, panel, PANEL_GAP, widthOfEach } from "./panels.ts";
import { column, most, type Piece, sum } from "./pieces.ts";
import { paragraph, QUIET, reason } from "./text.ts";

const MOST_DOMAINS = 12;
const MOST_ROWS = 6;
const LEAST_FOR_ROWS = 420;
/** A row helps to compare nodes, so one node has it only where its bars stay long. */
const LEAST_FOR_ONE_ROW = 560;
const WIDEST_CARD = 420;
const BOX_PADDING = 8;

export function cluster(context: Context, nodes: NodeView[], width: number): Piece {
  const keys = [...new Set(context.layers.flatMap((layer) => layer.topologyKeys ?? []))];
  const known = keys.filter((key) => !context.sample?.mixedLabels.includes(key));
  const own = keysWithBoxes(known, nodes);
  const boxed = own.length > 0 ? own : context.lastingKeys;
  const onNodes = keys.filter((key) => !boxed.includes(key));
  const groups = groupsOf(context, nodes, boxed);
  if (boxed.length === 0 && suitsRows(context, groups, width))
    return nodeRows(context, groups, onNodes, width);
  const hasScores = context.layers.some((layer) => layer.score) && !isAllTied(context);
  const least = context.layers.some((layer) => layer.bars) ? 170 : hasScores ? 150 : 108;

  /** Of every card that has been laid out. */
  const heights: number[] = [];
  let leastHeight = 0;
  let wraps = false;

  const arrange = (members: NodeGroup[], [key, ...inner]: string[], room: number): Piece => {
    if (!key) {
      // Alone in the picture, cards have more to hold than in a box.
      const columns = columnsFor(members.length, room, boxed.length ? least : least + 40);
      const isOnly = groups.length === 1 && width < LEAST_FOR_ONE_ROW;
      const each = Math.min(
        widthOfEach(columns, room),
        boxed.length || isOnly ? room : WIDEST_CARD,
      );
      const isAlone = (isOnly || width < LEAST_FOR_ROWS) && each > width / 2;
      const cards = members.map((group) => nodeCard(context, group, onNodes, each, isAlone));
      wraps ||= columns < members.length;
      heights.push(...cards.map((card) => card.leastHeight));
      return grid(cards, columns, leastHeight);
    }
    const domains = domainsOf(context, members, key, key === boxed[0]);
    const frame = 2 * BOX_PADDING * (1 + inner.length);
    const wanted = domains.map(
      ([, some]) => Math.max(1, some.length) * (least + PANEL_GAP) + frame,
    );
    const lines = linesOfDomains(
      wanted,
      columnsFor(domains.length, room, least + frame + 20),
      room,
    );
    wraps ||= lines.length > 1;
    const drawn = lines.map((widths) => {
      const line = widths.map((each) => {
        const [value, some] = domains.shift() ?? [];
        const content = (within: number) =>
          some?.length
            ? arrange(some, inner, within)
            : paragraph(reason("Picture.NoNodeHere"), within, QUIET);
        return domainBox(context, key, value, each, content);
      });
      return grid(line, line.length);
    });
    return column(drawn, PANEL_GAP);
  };
  const first = arrange(groups, boxed, width);
  // Cards that stand side by side in different boxes get one height too.
  leastHeight = most(heights);
  return boxed.length > 0 && !wraps ? arrange(groups, boxed, width) : first;
}

/** The story decides, and not this moment of it. */
function suitsRows({ layout, view }: Context, groups: NodeGroup[], width: number): boolean {
  const isGrouped = groups.length < view.nodes.length;
  const count = isGrouped ? groups.length : Math.max(groups.length, layout.mostNodes);
  const least = count === 1 ? LEAST_FOR_ONE_ROW : LEAST_FOR_ROWS + (layout.hasScores ? 100 : 0);
  return (layout.prefersRows || count === 1) && count <= MOST_ROWS && width >= least;
}

function isAllTied({ focus }: Context): boolean {
  const { tied = [], scores = {} } = focus?.attempt ?? {};
  return tied.length === Object.keys(scores).length;
}

/**
 * The widths of the domains' boxes, line by line. Like domains stand side by side in equal columns,
 * where they are easy to compare. Otherwise each is as wide as its nodes need.
 */
function linesOfDomains(wanted: number[], columns: number, room: number): number[][] {
  const spare = (line: number[]) => room - (line.length - 1) * PANEL_GAP;
  const areAlike = most(wanted) <= 2 * Math.min(...wanted);
  const inColumns = areAlike && sum(wanted) > spare(wanted);
  const lines: number[][] = [];
  for (const width of wanted) {
    const longer = [...(lines.at(-1) ?? []), width];
    const fits =
      lines.length > 0 && (inColumns ? longer.length <= columns : sum(longer) <= spare(longer));
    if (fits) lines[lines.length - 1] = longer;
    else lines.push([width]);
  }
  return lines.map((line) =>
    line.map((width) =>
      inColumns ? widthOfEach(columns, room) : (spare(line) * width) / sum(line),
    ),
  );
}

/** At most two, the wider first. A second key has boxes only if they nest in the first one's. */
export function keysWithBoxes(keys: string[], nodes: NodeView[]): string[] {
  const count = (...some: string[]) =>
    new Set(nodes.map(({ labels }) => JSON.stringify(some.map((key) => labels[key])))).size;
  const [outer, ...rest] = keys
    .filter((key) => key !== HOST_LABEL && count(key) <= MOST_DOMAINS)
    .sort((a, b) => count(a) - count(b));
  const inner = rest.find((key) => count(outer, key) === count(key));
  return [outer, inner].filter((key): key is string => !!key);
}

function domainsOf({ layers }: Context, members: NodeGroup[], key: string, isOutermost: boolean) {
  const domains = groupBy<NodeGroup, string | undefined>(members, ({ node }) => labelOf(node, key));
  const wanted = isOutermost ? layers.flatMap((layer) => layer.emptyDomains?.(key) ?? []) : [];
  for (const value of wanted.slice(0, 3)) if (!domains.has(value)) domains.set(value, []);
  // `sort` puts the nodes without the key last.
  return [...domains.keys()].sort().map((value) => [value, domains.get(value) ?? []] as const);
}

function domainBox(
  { layers }: Context,
  key: string,
  value: string | undefined,
  width: number,
  content: (width: number) => Piece,
): Panel {
  const inner = width - 2 * BOX_PADDING;
  const name = shortKey(key);
  const title =
    value === undefined ? reason("Picture.NoLabel", { key: name }) : labelText(key, value);
  const notes = layers.flatMap((layer) => layer.domainNotes?.(key, value, inner) ?? []);
  return panel({
    top: column([paragraph(title, inner, { bold: true }, 2), content(inner)], 5),
    bottom: column(notes),
    width,
    padding: BOX_PADDING,
    look: {
      fill: "edge",
      tint: 0.06,
      stroke: "edge",
      thickness: 0.6,
      radius: 10,
      dashed: value === undefined,
    },
    facts: { id: `domain ${key}=${value}`, names: [key, name, `${name}=${value}`, value ?? ""] },
  });
}
