// A pod, wherever it is drawn.
import type { Operand } from "../../base/reason.ts";
import type { PodView } from "../../engine/protocol.ts";
import { podName } from "../../model/narration/phrases.ts";
import { familyOf } from "../../model/store/story.ts";
import type { Subject } from "../../model/store/view-model.ts";
import type { Context, PodMark } from "./layer.ts";
import { shortPodName } from "./names.ts";
import { type Colour, hue } from "./palette.ts";
import * as kit from "./pieces.ts";
import { label, plain, QUIET, reason, SMALL } from "./text.ts";

/** Large enough to press. */
export const CHIP_HEIGHT = 24;
const PADDING = 7;
const WIDEST_NAME = 170;
/** A name that is cut shorter than this no longer says which pod it is. */
const SHORTEST_NAME = 64;
/** More at one press would stall the page. */
const MOST_UNFOLDED = 200;

interface Marks {
  notes: string[];
  icon?: PodMark["icon"];
  spoken?: string;
  look: kit.Look;
  ink: Colour;
}

export function hueOf({ story }: Context, pod: PodView): Colour {
  return hue(story.hues.get(familyOf(pod)) ?? 7);
}

/** With `isCopy` it only names a pod that stands elsewhere. */
export function chip(context: Context, pod: PodView, room: number, isCopy = false): kit.Piece {
  const marks = isCopy ? plainMarks(context, pod) : marksOf(context, pod);
  const { notes, look, ink } = marks;
  const sign = signOf(marks, ink);
  const inner = room - 2 * PADDING - (sign ? 15 : 0);
  const name = label(shortPodName(pod), nameType(ink), Math.min(inner, WIDEST_NAME));
  const title = kit.row([sign, name], 3);
  const noted = notes.map((note) => label(note, { size: SMALL, colour: ink }, room - 2 * PADDING));
  const content = kit.flow([title, ...noted], room - 2 * PADDING, 6, 0);
  const body = kit.sized(kit.padded(content, PADDING, 3), CHIP_HEIGHT, CHIP_HEIGHT, 0.5);
  const piece = kit.framed(body, look);
  return isCopy ? kit.about(piece, { names: namesOf(pod) }) : asPod(piece, pod, name, marks);
}

/** A pod where it is not. */
export function outline(pod: PodView, room: number, colour: Colour): kit.Piece {
  const name = label(shortPodName(pod), nameType(colour), room - 2 * PADDING);
  const look = {
    fill: colour,
    tint: 0.06,
    stroke: colour,
    dashed: true,
    thickness: 1.4,
    radius: 4,
  };
  return kit.about(kit.framed(kit.padded(name, PADDING, 4), look), { names: namesOf(pod) });
}

/** A pod that is in a bar without its name: a swatch as in a legend, so that it does not count twice. */
export function swatch(context: Context, pod: PodView, room: number): kit.Piece {
  const marks = marksOf(context, pod);
  const { notes, look } = marks;
  const bold = pod === context.focus?.pod;
  const name = label(shortPodName(pod), { size: 12, bold }, Math.min(room - 32, WIDEST_NAME));
  const title = kit.row(
    [kit.rect(11, 11, { ...look, radius: 2 }), signOf(marks, "muted"), name],
    3,
  );
  const content = kit.flow(
    [title, ...notes.map((note) => label(note, QUIET, room - 4))],
    room - 4,
    5,
    0,
  );
  return asPod(kit.sized(content, content.width + 4, CHIP_HEIGHT), pod, name, marks);
}

/** A pod that fills a box. It stands there, and joins `named`, if all that is said of it fits. */
export function block(
  context: Context,
  pod: PodView,
  width: number,
  height: number,
  named: Set<string>,
) {
  if (named.has(pod.key) || width < CHIP_HEIGHT) return undefined;
  const marks = marksOf(context, pod, nominationOf(pod));
  const { notes, look, ink } = marks;
  const sign = signOf(marks, ink);
  const room = width - 5 - (sign ? 15 : 0);
  const whole = label(shortPodName(pod), nameType(ink));
  const smaller = { ...nameType(ink), size: 10.5 };
  const name =
    whole.width <= room
      ? whole
      : label(shortPodName(pod), smaller, room >= SHORTEST_NAME ? room : Infinity);
  const title = kit.row([sign, name], 3);
  const note = notes.length > 0 && label(notes, { size: SMALL, colour: ink });
  const content = [kit.column([title, note], -1, 0.5), kit.row([title, note])].find(
    (one) => one.width + 5 <= width && one.height <= height,
  );
  if (!content) return undefined;
  named.add(pod.key);
  const piece = kit.framed(kit.sized(content, width, height, 0.5), look);
  return pod.node ? asPod(piece, pod, name, marks) : piece;
}

/** The same where there is no room for a name. */
export function bareBlock(context: Context, pod: PodView, width: number, height: number) {
  const { look } = marksOf(context, pod, nominationOf(pod));
  const piece = kit.rect(width, height, { ...look, radius: Math.min(3, width / 3) });
  return kit.about(piece, { names: namesOf(pod) });
}

/** A pod in a bar that has no node is only nominated, and stands among those that wait. */
function nominationOf({ node }: PodView): PodMark | undefined {
  return node ? undefined : { note: reason("PodMark.Nominated"), isHollow: true };
}

/** The first few, those that matter before the others, and a button for the rest. */
export function chips(
  context: Context,
  id: string,
  pods: PodView[],
  width: number,
  limit = 8,
  drawn = chip,
) {
  const weight = (pod: PodView) =>
    pod.key === context.focus?.pod.key ? 3 : weightOf(marksFrom(context, pod));
  const isOpen = context.unfolded.has(id);
  const count = isOpen ? MOST_UNFOLDED : pods.length > limit + 1 ? limit : pods.length;
  const weights = new Map(pods.length > count ? pods.map((pod) => [pod, weight(pod)]) : []);
  const byWeight = pods.toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
  const shown = new Set(byWeight.slice(0, count));
  const rest = pods.length - shown.size;
  return [
    ...pods.filter((pod) => shown.has(pod)).map((pod) => drawn(context, pod, width)),
    (rest > 0 || isOpen) &&
      unfoldButton(context, id, rest > 0 && reason("Picture.More", { count: rest }), width),
  ];
}

/** `rest` says what is not shown. */
export function unfoldButton(context: Context, id: string, rest: Operand | false, width: number) {
  const isOpen = context.unfolded.has(id);
  const fewer = rest ? reason("Picture.RestOrFewer", { rest }) : reason("Picture.Fewer");
  const words = isOpen || !rest ? fewer : rest;
  const link = label(words, { size: SMALL, colour: "accent" }, width);
  const action = { type: "unfold", id, isOpen } as const;
  return kit.about(kit.sized(link, CHIP_HEIGHT, CHIP_HEIGHT), { id: `unfold ${id}`, action });
}

export function menuButton({ isEditable }: Context, subject: Subject): kit.Maybe {
  if (!isEditable) return false;
  return kit.about(kit.sized(kit.icon("more", "ink"), CHIP_HEIGHT, CHIP_HEIGHT, 0.5), {
    id: `menu ${subject.kind} ${subject.key}`,
    label: plain(reason("Picture.Actions", { name: podName(subject.key) })),
    action: { type: "menu", subject },
  });
}

function signOf({ icon, spoken }: Marks, colour: Colour): kit.Maybe {
  const sign = icon && kit.icon(icon, colour, 12);
  return sign && spoken ? kit.about(sign, { role: "img", label: spoken }) : sign;
}

function asPod(piece: kit.Piece, pod: PodView, name: kit.Piece, marks: Marks): kit.Piece {
  if ("isGhost" in pod) return kit.about(piece, { names: namesOf(pod) });
  const { notes, spoken } = marks;
  const seen = name.mark?.tag === "text" ? name.mark.runs[0].text : "";
  const [full, text] = [podName(pod.key), [seen, ...notes].join(" ")];
  // Voice control needs the label to hold the text that is seen.
  const written = full.endsWith(seen) ? [full, ...notes].join(" ") : `${text} (${full})`;
  return kit.about(piece, {
    id: `pod ${pod.key}`,
    label: spoken ? `${written}, ${spoken}` : written,
    names: namesOf(pod),
    pod: pod.key,
    state: pod.state,
    action: { type: "select", subject: { kind: "Pod", key: pod.key } },
  });
}

export function namesOf({ key, name, workload = "", group = "", labels }: PodView): string[] {
  const pairs = Object.entries(labels).map((pair) => pair.join("="));
  return [key, name, workload, workload.split("/")[1], group.split("/")[1], ...pairs];
}

function nameType(colour: Colour) {
  return { size: 12, bold: true, colour };
}

function marksFrom(context: Context, pod: PodView): PodMark[] {
  const notYet = context.placedFirst?.has(pod.key)
    ? { note: reason("PodMark.NotYet"), isHollow: true }
    : undefined;
  return [notYet ?? stateMark(pod), ...context.layers.map((layer) => layer.markOf?.(pod))].flatMap(
    (mark) => mark ?? [],
  );
}

type Selecting = { inOtherNamespaces?: string[] };

/** A pod that no selector takes. If only its namespace is why, that is said. */
export function bystander({ key, namespace }: PodView, terms: Selecting[]): PodMark {
  return terms.some(({ inOtherNamespaces }) => inOtherNamespaces?.includes(key))
    ? { isBystander: true, note: reason("PodMark.Namespace", { namespace }), isTelling: true }
    : { isBystander: true };
}

/** Said of selectors that leave out a pod for its namespace. */
export function namespaceRule(terms: Selecting[]): Operand[] {
  return terms.some((term) => term.inOtherNamespaces) ? [reason("Picture.OwnNamespace")] : [];
}

/** Whether a layer says that the pod has a part in the decision. */
export function standsOut(context: Context, pod: PodView): boolean {
  return marksFrom(context, pod).some((mark) => mark.isBystander === false || mark.isTelling);
}

function weightOf(marks: PodMark[]): number {
  if (marks.some(({ colour }) => colour)) return 2;
  return Number(marks.some(({ isBystander, isTelling }) => !isBystander || isTelling));
}

/** The pod in focus has an outline, which tells it from others of its colour. */
function plainMarks(context: Context, pod: PodView): Marks {
  const isInFocus = pod.key === context.focus?.pod.key && !context.group;
  const outline = isInFocus && ({ stroke: "ink", thickness: 2 } as const);
  return { notes: [], look: { fill: hueOf(context, pod), radius: 4, ...outline }, ink: "paper" };
}

function marksOf(context: Context, pod: PodView, more?: PodMark): Marks {
  const marks = marksFrom(context, pod).concat(more ?? []);
  const notes = [...new Set(marks.flatMap(({ note }) => (note ? plain(note) : [])))];
  const icon = marks.findLast((mark) => mark.icon)?.icon;
  const spoken = plain(marks.flatMap((mark) => mark.spoken ?? []));
  const tone = marks.findLast(({ colour }) => colour)?.colour;
  const own = hueOf(context, pod);
  if (marks.some(({ isHollow }) => isHollow)) {
    const look = {
      fill: tone ?? own,
      tint: 0.12,
      stroke: tone ?? own,
      dashed: true,
      thickness: 1.5,
    };
    return { notes, icon, spoken, look: { ...look, radius: 4 }, ink: tone ?? "ink" };
  }
  const opinions = marks.flatMap(({ isBystander }) => isBystander ?? []);
  const isGrey =
    opinions.length > 0 && opinions.every(Boolean) && pod.node && pod !== context.focus?.pod;
  if (isGrey) return { notes, icon, spoken, look: { fill: "rule", radius: 4 }, ink: "ink" };
  return { ...plainMarks(context, pod), notes, icon, spoken };
}

function stateMark(pod: PodView): PodMark | undefined {
  const { state, victim, terminating, notReady, phase, failedFor } = pod;
  if (victim) return { note: reason("PodMark.Victim"), isHollow: true, colour: "bad" };
  if (terminating) return { note: reason("PodMark.Terminating"), isHollow: true };
  if (notReady) return { note: reason("PodMark.NotReady"), isHollow: true, colour: "warn" };
  if (state === "Binding") return { note: reason("PodMark.Assumed") };
  if (state === "Permit") return { note: reason("PodMark.AtPermit"), isHollow: true };
  if (failedFor) return { note: reason("PodMark.Failed", { reason: failedFor }), isHollow: true };
  return state === "Finished"
    ? {
        note: reason(phase === "Failed" ? "PodMark.EndedInFailure" : "PodMark.Succeeded"),
        isHollow: true,
      }
    : undefined;
}
