import assert from "node:assert/strict";
import { test } from "node:test";
import { proseOf } from "../../web/src/apps/gallery/prose.ts";
import { TOPICS } from "../../web/src/apps/gallery/topics.ts";
import { FIGURES } from "../../web/src/model/examples/figures.ts";
import { placesIn } from "../../web/src/views/picture/pieces.ts";
import { stillOf } from "../figures/pictures.mjs";
import { scenarioIn } from "../support/store.mjs";

test("every figure is under one topic", () => {
  const shown = TOPICS.flatMap(({ figures }) => figures);
  assert.deepEqual(shown.toSorted(), Object.keys(FIGURES).toSorted());
});

test("every marked word of the prose names something in its figure", async () => {
  const unlit = [];
  for (const [figure, { text, still }] of Object.entries(FIGURES)) {
    const picture = await stillOf(scenarioIn(text), still);
    const drawn = [...placesIn(picture)].flatMap(({ piece }) => piece.about?.names ?? []);
    const names = proseOf(figure).flatMap(({ name }) => name ?? []);
    assert.ok(names.length > 0, figure);
    unlit.push(
      ...names.filter((name) => !drawn.includes(name)).map((name) => `${figure}: ${name}`),
    );
  }
  assert.deepEqual(unlit, []);
});
