// A run as an SVG file: the picture of each step, under its title. It needs no DOM and no Node.
import {
  type Operand,
  reasonsIn,
  sentence,
  speaking,
  spoken,
  type Translation,
} from "../../base/reason.ts";
import { textOf, workingControls } from "../../input/controls/controls.ts";
import { runTitle, stepLabel } from "../../model/narration/chapters.ts";
import { releaseLabel, switchedGates } from "../../model/store/release-words.ts";
import type { Run } from "../../model/store/run.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import type { Options } from "../picture/draw.ts";
import { asInPicture } from "../picture/names.ts";
import {
  column,
  framed,
  type Maybe,
  padded,
  type Piece,
  rect,
  row,
  sized,
} from "../picture/pieces.ts";
import { type Medium, svgOf } from "../picture/svg-file.ts";
import { label, paragraph, QUIET, strong } from "../picture/text.ts";
import { type Choice, type Still, stillAt, stillsOf } from "./stills.ts";
import { wordsFor } from "./words.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export interface FigureOptions extends Choice {
  /** In place of those that the scenario pins, or that decided. */
  layers?: readonly string[];
  /** The whole queue, or only a strip of waiting pods. By default the story decides. */
  queue?: boolean;
  /** In pixels, within `WIDTHS`. */
  width?: number;
  /** One picture, with no title or caption: that of `step`, or else the last. */
  bare?: boolean;
  medium?: Medium;
  /** The run must have been played with its catalogue. */
  translation?: Translation;
}

export const WIDTHS = { least: 320, usual: 720, most: 2400 };
const MARGIN = 16;
const CAPTION = { colour: "muted" } as const;

/** Rejects with an `InputError` if the run has no such step or pod. */
export async function svgOfRun(run: Run, options: FigureOptions = {}): Promise<string> {
  const { layers, queue, bare, translation } = options;
  const stills = await stillsOf(run, options, {
    layers,
    queue,
    translation,
    width: innerWidth(options),
  });
  return speaking(translation, () => figure(run, bare ? stills.slice(-1) : stills, options));
}

/** What a stage shows at its present position. */
export function svgOfMoment(
  { run, beat, scene }: ViewModel,
  shown: Omit<Options, "width">,
): string {
  const still = stillAt(run, beat, scene, { ...shown, width: WIDTHS.usual - 2 * MARGIN });
  return figure(run, [still], {});
}

function figure(run: Run, stills: Still[], options: FigureOptions): string {
  const inner = innerWidth(options);
  const title = runTitle(run.scenario);
  const isNumbered = stills.length > 1;
  const steps = stills.flatMap((still) => [
    still.undrawn && label(reason("Still.StepsNotDrawn", { count: still.undrawn }), QUIET),
    rect(inner, 1, { fill: "rule" }),
    caption(still, isNumbered, inner),
    still.picture,
    still.sequel &&
      paragraph(
        asInPicture(sentence(reason("Still.Then", { what: still.sequel })), still.scene),
        inner,
        CAPTION,
        6,
      ),
  ]);
  const parts = options.bare
    ? [stills[0].picture, footer(run, [], inner)]
    : [
        paragraph(title, inner, { size: 15, bold: true }, 3),
        ...steps,
        footer(run, settingsOf(run), inner),
      ];
  const description = stills.map((still) => sentence(inWords(still, isNumbered))).join(" ");
  return sheet(parts, options, title, description);
}

export function innerWidth({ width = WIDTHS.usual }: FigureOptions): number {
  return width - 2 * MARGIN;
}

/** The parts below each other, in a frame. */
export function sheet(parts: Maybe[], options: FigureOptions, title: string, description: string) {
  const content = padded(sized(column(parts, 11), innerWidth(options)), MARGIN, MARGIN - 3);
  const piece = framed(content, { fill: "wash", stroke: "rule", radius: 10 });
  return svgOf(piece, { medium: options.medium ?? "file", title, description, lang: spoken.lang });
}

function caption({ step, note }: Still, isNumbered: boolean, width: number): Maybe {
  const text = isNumbered ? reason("Still.Caption", { step: strong(stepLabel(step)), note }) : note;
  return text && paragraph(text, width, CAPTION, 6);
}

function inWords({ step, note, scene, sequel }: Still, isNumbered: boolean): Operand {
  const sentences = [note, ...wordsFor(scene), sequel ?? ""].filter(Boolean);
  return isNumbered
    ? reason("Still.InWords", { step: stepLabel(step), sentences })
    : reason("Still.Sentences", { sentences });
}

/** Where the scenario's controls stand. */
function settingsOf({ scenario }: Run): Operand[] {
  return workingControls(scenario).map((control) => {
    const { type, position } = control;
    const state = reason(position ? "Still.On" : "Still.Off");
    const value = strong(type === "switch" ? state : textOf(control, position));
    return reason("Still.Setting", { label: control.label, value });
  });
}

function footer({ release }: Run, settings: Operand[], width: number): Piece {
  const gap = 16;
  const named = label(releaseLabel(release), QUIET);
  const room = width - named.width - gap;
  const all = [...settings, ...switchedGates(release)];
  const left = paragraph(reason("Still.Settings", { settings: all }), room, QUIET, 6);
  const line = row([sized(left, room), named], gap, 1);
  if (!release.unrecorded) return line;
  const doubt = reason("Release.NotRecorded", { release: release.name });
  return column([line, paragraph(doubt, width, QUIET, 3)], 3);
}
