import type { Operand } from "../../base/reason.ts";
import type { NodeEvidence } from "../../engine/evidence.ts";
import type { NodeView, PodView, Taint } from "../../engine/protocol.ts";
import type { PodKey, Rejection } from "../../engine/trace.ts";
import type { Focus } from "../../model/store/focus.ts";
import type { Scene } from "../../model/store/scene.ts";
import type { IconName } from "../widgets/icon-paths.ts";
import type { Colour } from "./palette.ts";
import type { Maybe, Piece } from "./pieces.ts";

/** One idea. It adds what it has to say at any of these places, so that layers compose. */
export interface Layer {
  /** What the pod asks for, beside its name. */
  asks?: readonly Operand[];
  /** In place of the pod's heading. Unless it `holdsWaiting`, the queue has the pods that wait. */
  heading?(width: number, holdsWaiting: boolean): Piece;
  /** Across the picture, before and after the nodes. */
  above?(width: number): Maybe;
  below?(width: number): Maybe;
  /** Node labels whose values are drawn as boxes around the nodes. */
  topologyKeys?: string[];
  /** Values of such a key that matter although no node has them. */
  emptyDomains?(key: string): string[];
  /** At the foot of a domain's box or, where the key has no boxes, on each node. */
  domainNotes?(key: string, value: string | undefined, width: number, isOnNode?: boolean): Maybe[];
  /** On a node, from the top: facts, bars, what it holds, and its score. */
  traits?(node: NodeView, width: number): Maybe[];
  bars?(node: NodeView, room: Room): Piece;
  /** In a row: how far from the left the bars start. */
  indent?(width: number): number;
  /** Whether the pod takes up room in a bar. */
  isInBar?(pod: PodView): boolean;
  holdings?(node: NodeView, room: Room): Maybe[];
  score?(node: NodeView, width: number): Maybe;
  /** Whether what it draws says all that this taint would. */
  standsFor?(taint: Taint): boolean;
  markOf?(pod: PodView): PodMark | undefined;
  /** Bars then leave room for a note on each pod. */
  marksEveryPod?: boolean;
  /** A rejection in a few words, where the layer shows the rest. */
  wordsFor?(rejection: Rejection, node: NodeView): Operand | undefined;
  /** Something to add to "fits". */
  wordsForFit?(node: NodeView): Operand | undefined;
  /** Lines after the filters' answers. */
  outcome?(node: NodeView): VerdictLine[];
  /** In place of the filters' answers. */
  verdict?(node: NodeView): VerdictLine[] | undefined;
  /** The pod that is laid on the node, if any, in place of the one in focus. */
  guestOn?(node: NodeView): PodView | undefined;
  /** Where several nodes are chosen at once. */
  isChosen?(node: NodeView): boolean;
  /** How evictions change the node, for a second bar. */
  afterwards?(node: NodeView): { without: PodKey[]; with: PodView[] } | undefined;
  /** Nodes are grouped only where this is the same. */
  likeness?(node: NodeView): unknown;
}

/** The inside of a node. */
export interface Room {
  width: number;
  isRow: boolean;
  /** The pods that stand in a bar or a slot so far, and so need no chip. */
  named: Set<PodKey>;
}

export interface PodMark {
  note?: Operand;
  icon?: IconName;
  /** What the icon says to a screen reader, unless the note says it. */
  spoken?: Operand;
  /** It is going, or is not there yet. */
  isHollow?: boolean;
  /** It has no part in the decision. It is grey, unless another layer says that it has. */
  isBystander?: boolean;
  /** A bystander that a reader would expect to have a part, and so must see. */
  isTelling?: boolean;
  colour?: Colour;
}

export interface VerdictLine {
  text: Operand;
  colour: Colour;
  icon?: IconName;
}

/** A scene, sorted for drawing. */
export interface Context extends Scene {
  /** Simulated milliseconds, for the countdowns. */
  clock: number;
  /** Whether nodes show what they answer. Not before the pod's first attempt. */
  showsVerdicts: boolean;
  isEditable: boolean;
  /** The ids of the lists that the reader has opened. */
  unfolded: ReadonlySet<string>;
  /** The node that the attempt picked. */
  chosen?: string;
  layers: Layer[];
  /** The topology keys that have boxes throughout the story, unless a layer needs others. */
  lastingKeys: string[];
  podsByKey: Map<PodKey, PodView>;
  podsOn: (node: NodeView) => PodView[];
  /** Whether the reader's search, if there is one, finds the pod. */
  isFound: (pod: PodView) => boolean;
  /** Of the pod in focus. */
  evidenceOn: (node: NodeView) => NodeEvidence;
}

/** For the layers that have nothing to say without a pod. */
export type FocusedContext = Context & { focus: Focus };
