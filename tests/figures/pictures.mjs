// Pictures of a run, and what can be read from them.
import { tellingBeat } from "../../web/src/model/store/telling-beat.ts";
import { Run } from "../../web/src/model/store/run.ts";
import { sceneAt } from "../../web/src/model/store/scene.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { placesIn } from "../../web/src/views/picture/pieces.ts";
import { newEngine } from "../support/engines.mjs";

const engine = newEngine({ allowCode: true });

export const play = (scenario) => Run.play(engine, scenario);

export async function stillOf(scenario, step = 0, options = {}) {
  const run = await play(scenario);
  const beat = tellingBeat(run, step);
  const scene = await sceneAt(run, { beat });
  return draw(scene, { width: 1400, clock: run.restingTime(beat), ...options });
}

const wordsOf = ({ mark }) => mark.runs.map(({ text }) => text).join("");
const textsIn = (piece) => [...placesIn(piece)].filter(({ piece }) => piece.mark?.tag === "text");

/** All text, or that of the thing with this id, in reading order. */
export function read(picture, id) {
  const found = id ? [...placesIn(picture)].find(({ piece }) => piece.about?.id === id) : undefined;
  if (id && !found) return undefined;
  return textsIn(found?.piece ?? picture)
    .map(({ piece }) => wordsOf(piece))
    .join(" ");
}

/** What overlaps, spills out of its box or has no place. */
export function flawsOf(picture, width) {
  const flaws = [];
  const slack = 1.1;
  for (const { x, y, piece } of placesIn(picture)) {
    const name = piece.about?.id ?? (piece.mark?.tag === "text" ? wordsOf(piece) : piece.mark?.tag);
    if (![x, y, piece.width, piece.height].every((number) => number >= -slack && number < Infinity))
      flaws.push(`${name} has no place`);
    if (name && x + piece.width > width + slack) flaws.push(`${name} leaves the picture`);
    if (/undefined|NaN|\{\w+(:\w+)?\}|\[object/.test(name ?? "") && piece.mark)
      flaws.push(`"${name}" is no text for a reader`);
    // A frame is the first of the parts that lie over each other, and must hold the others.
    const [frame, content] = piece.parts ?? [];
    const isFrame = frame?.piece.mark?.tag === "rect" && frame.piece.mark.radius >= 8;
    const holdsIt =
      isFrame && content && content.x < frame.piece.width && content.y < frame.piece.height;
    if (
      holdsIt &&
      (piece.width > frame.piece.width + slack || piece.height > frame.piece.height + slack)
    )
      flaws.push(`"${read(piece)}" spills out of its box`);
  }
  const texts = textsIn(picture);
  const overlap = (a, b, at, size) =>
    Math.min(a[at] + a.piece[size], b[at] + b.piece[size]) - Math.max(a[at], b[at]) > slack;
  for (const [index, a] of texts.entries()) {
    for (const b of texts.slice(index + 1)) {
      if (overlap(a, b, "y", "height") && overlap(a, b, "x", "width"))
        flaws.push(`"${wordsOf(a.piece)}" overlaps "${wordsOf(b.piece)}"`);
    }
  }
  return flaws;
}
