// An account's figure: for each step, the waiting pods beside the nodes.
import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import { taintText } from "../../model/actions/node-traits.ts";
import type { NodeView, PodView } from "../../engine/protocol.ts";
import { podName } from "../../model/narration/phrases.ts";
import { resourcesIn, share } from "../widgets/format.ts";
import { hueOf } from "../stage/scene.ts";
import type { Account, Still } from "./account.ts";
import { Canvas, shortened, widthOf, wrapped, type Colour, type Medium } from "./canvas.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const WIDTH = 720;
const MARGIN = 16;
const GAP = 8;
const PADDING = 9;
const LINE = 15;
const CHIP = 20;
const QUEUE_WIDTH = 176;
const COLUMNS = 3;
const CARDS_LEFT = MARGIN + QUEUE_WIDTH + 2 * GAP;

const MOST_NODES = 9;
const MOST_PODS = 8;
const MOST_WAITING = 4;
const MOST_TAINTS = 2;

export function svgOf(account: Account, medium: Medium): string {
  const few = account.stills.every(({ view }) => view.nodes.length <= 2);
  return new Drawing(medium, few ? 2 : COLUMNS).of(account);
}

/** Each method draws from `top` down, and returns where it ended. */
class Drawing {
  readonly #canvas: Canvas;
  readonly #hues = new Map<string, number>();
  readonly #cardWidth: number;
  /** The pods that the step being drawn has created or moved. */
  #moved = new Set<PodView>();

  constructor(medium: Medium, columns: number) {
    this.#cardWidth = (WIDTH - MARGIN - CARDS_LEFT - (columns - 1) * GAP) / columns;
    this.#canvas = new Canvas(medium);
  }

  of({ title, stills, undrawn, outcome }: Account): string {
    const canvas = this.#canvas;
    const background = canvas.backdrop({ fill: "wash", stroke: "rule", radius: 8 });
    const heading = { size: 15, bold: true, room: WIDTH - 2 * MARGIN };
    let y = MARGIN - 5;
    for (const line of wrapped(title, heading.room, 2, heading)) {
      canvas.text(MARGIN, (y += 19), line, heading);
    }
    for (const still of stills) {
      if (undrawn && still === stills.at(-1)) {
        canvas.text(
          MARGIN,
          (y += 24),
          sentence(reason("Still.StepsNotDrawn", { count: undrawn })),
          { colour: "muted" },
        );
      }
      canvas.rect({ x: 1, y: (y += 13), width: WIDTH - 2, height: 1 }, { fill: "rule" });
      y = this.#still(still, y + 6);
    }
    const height = Math.ceil(y + MARGIN);
    background({ x: 0.5, y: 0.5, width: WIDTH - 1, height: height - 1 });
    return canvas.svg(WIDTH, height, title, outcome);
  }

  #still({ label, note, view, before }: Still, top: number): number {
    const canvas = this.#canvas;
    const places = new Map(before?.pods.map(({ key, node }) => [key, node ?? ""]));
    const moved = ({ key, node = "" }: PodView) => before && places.get(key) !== node;
    this.#moved = new Set(view.pods.filter(moved));

    const name = { size: 12.5, bold: true, colour: "accent" } as const;
    const left = MARGIN + widthOf("Step 00", name);
    const sentence = { size: 12.5, room: WIDTH - MARGIN - left };
    const lines = wrapped(note, sentence.room, 3, sentence);
    canvas.text(MARGIN, top + 17, label, name);
    lines.forEach((line, index) => canvas.text(left, top + 17 * (index + 1), line, sentence));
    const start = top + 17 * Math.max(1, lines.length) + 11;

    const pods = view.pods.filter(({ state }) => state !== "Finished");
    const waiting = pods.filter(({ node }) => !node);
    const frame = canvas.backdrop({ stroke: "edge", radius: 7, dashed: true });
    const ends = [this.#queue(waiting, start), this.#nodes(view.nodes, pods, start)];
    const end = Math.max(...ends);
    frame({ x: MARGIN, y: start, width: QUEUE_WIDTH, height: end - start });
    return end;
  }

  #queue(waiting: PodView[], top: number): number {
    const [x, room] = [MARGIN + PADDING, QUEUE_WIDTH - 2 * PADDING];
    let y = top + 19;
    const line = (text: Reason | string, colour: Colour) =>
      this.#canvas.text(x, (y += LINE), sentence(text), { colour, room });
    this.#canvas.text(x, y, sentence(reason("Still.Waiting")), { size: 12, bold: true });
    if (waiting.length === 0) line(reason("Still.NoPodWaits"), "muted");
    for (const pod of waiting.slice(0, MOST_WAITING)) {
      y = this.#chips([pod], x, y + GAP, room);
      line(
        pod.state === "Ignored"
          ? reason("Still.OtherScheduler")
          : reason("Still.InQueue", { queue: pod.state }),
        "muted",
      );
      for (const plugin of pod.rejectedBy ?? []) line(`× ${plugin}`, "bad");
      if (pod.nominatedNode) line(reason("Still.Nominated", { node: pod.nominatedNode }), "accent");
    }
    if (waiting.length > MOST_WAITING)
      line(reason("Still.MorePods", { count: waiting.length - MOST_WAITING }), "muted");
    return y + PADDING + 2;
  }

  #nodes(nodes: NodeView[], pods: PodView[], top: number): number {
    // Of a large cluster, the nodes that the step has touched are drawn.
    const touched = new Set([...this.#moved].map(({ node }) => node));
    const first = nodes.toSorted((a, b) => +touched.has(b.name) - +touched.has(a.name));
    const chosen = new Set(first.slice(0, MOST_NODES));
    const shown = nodes.filter((node) => chosen.has(node));
    let y = top - GAP;
    for (let start = 0; start < shown.length; start += COLUMNS) {
      const rowTop = y + GAP;
      const cards = shown.slice(start, start + COLUMNS).map((node, column) => {
        const x = CARDS_LEFT + column * (this.#cardWidth + GAP);
        const dashed = node.unschedulable;
        const stroke = dashed ? "edge" : "rule";
        const frame = this.#canvas.backdrop({ fill: "paper", stroke, dashed, radius: 7 });
        const residents = pods.filter((pod) => pod.node === node.name);
        return { x, frame, end: this.#card(node, residents, x + PADDING, rowTop) };
      });
      y = Math.max(...cards.map(({ end }) => end));
      for (const { x, frame } of cards)
        frame({ x, y: rowTop, width: this.#cardWidth, height: y - rowTop });
    }
    const rest = nodes.length - shown.length;
    if (nodes.length > 0 && rest === 0) return y;
    const remark = sentence(
      rest ? reason("Still.MoreNodes", { count: rest }) : reason("Still.NoNodes"),
    );
    this.#canvas.text(CARDS_LEFT, (y += rest ? 18 : 27), remark, { colour: "muted" });
    return y + 4;
  }

  #card(node: NodeView, pods: PodView[], x: number, top: number): number {
    const canvas = this.#canvas;
    const room = this.#cardWidth - 2 * PADDING;
    const zone = { colour: "muted", end: true, room: 0.45 * room } as const;
    const zoneName = shortened(node.zone ?? "", zone.room);
    let y = top + 19;
    canvas.text(x, y, node.name, { size: 12, bold: true, room: room - widthOf(zoneName) - 4 });
    if (zoneName) canvas.text(x + room, y, zoneName, zone);
    y += 3;
    const { allocatable, requested } = node;
    const matters = (name: string) => name === "cpu" || name === "memory" || name.includes("/");
    for (const name of resourcesIn(allocatable, requested).filter(matters)) {
      const [part, whole] = [requested[name] ?? 0, allocatable[name] ?? 0];
      const label = name === "memory" ? "mem" : (name.split("/").at(-1) ?? name);
      const bar = { x: x + 31, y: (y += LINE) - 7.5, width: room - 94, height: 7 };
      canvas.text(x, y, [...label].slice(0, 4).join(""), { size: 10.5, colour: "muted" });
      canvas.text(x + room, y, share(name, part, whole), { size: 10.5, end: true });
      canvas.rect(bar, { fill: "rule", radius: 1.5 });
      let from = bar.x;
      for (const pod of pods.filter(({ requests }) => requests[name])) {
        const width = (bar.width * pod.requests[name]) / Math.max(part, whole);
        canvas.rect(
          { ...bar, x: from, width: Math.max(width - 0.7, width / 2) },
          { fill: this.#hue(pod) },
        );
        from += width;
      }
    }
    const taints = node.taints.map((taint) => taintText(taint).replace("node.kubernetes.io/", ""));
    const flags = [
      ...(node.unschedulable ? [reason("Still.Cordoned")] : []),
      ...(node.ready ? [] : [reason("Still.NotReady")]),
      ...taints.slice(0, MOST_TAINTS).flatMap((taint) =>
        wrapped(sentence(reason("Still.Taint", { taint: taint.replace(":", ": ") })), room, 2, {
          size: 10.5,
        }),
      ),
      ...(taints.length > MOST_TAINTS
        ? [reason("Still.MoreTaints", { count: taints.length - MOST_TAINTS })]
        : []),
    ];
    for (const flag of flags)
      canvas.text(x, (y += LINE), sentence(flag), { size: 10.5, colour: "warn", room });
    return (pods.length ? this.#chips(pods, x, y + GAP, room) : y + 2) + PADDING;
  }

  #chips(pods: PodView[], left: number, top: number, room: number): number {
    const canvas = this.#canvas;
    const ordered = pods.toSorted((a, b) => +this.#moved.has(b) - +this.#moved.has(a));
    const shown = new Set(ordered.slice(0, MOST_PODS));
    let [x, y] = [left, top];
    for (const pod of pods.filter((one) => shown.has(one))) {
      const [hue, bold] = [this.#hue(pod), this.#moved.has(pod)];
      const dashed = !!pod.terminating || pod.state === "Permit" || pod.state === "Binding";
      const name = shortened(withoutHash(pod), room - 22, { bold });
      const width = widthOf(name, { bold }) + 22;
      if (x > left && x + width > left + room) [x, y] = [left, y + CHIP + 4];
      const look = { fill: hue, stroke: hue, tint: dashed ? 0 : 0.13, radius: 4, dashed };
      canvas.rect({ x, y, width, height: CHIP }, { ...look, thick: bold });
      canvas.rect({ x: x + 6, y: y + 6.5, width: 7, height: 7 }, { fill: hue, radius: 1.5 });
      canvas.text(x + 17, y + 14, name, { bold });
      x += width + 4;
    }
    if (shown.size === pods.length) return y + CHIP;
    const more = sentence(reason("Still.MorePods", { count: pods.length - shown.size }));
    canvas.text(left, y + CHIP + LINE, more, { colour: "muted" });
    return y + CHIP + LINE;
  }

  #hue(pod: PodView): Colour {
    return hueOf(pod, this.#hues) as Colour;
  }
}

function withoutHash({ key, labels }: PodView): string {
  return podName(key).replace(`-${labels["pod-template-hash"]}-`, "-…");
}
