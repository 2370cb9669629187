// Pictures and captions in the languages that we ship.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGLISH, speaking } from "../../web/src/base/reason.ts";
import { LANGUAGES, shippedFor } from "../../web/src/model/languages/languages.ts";
import { caption } from "../../web/src/model/narration/caption.ts";
import { Run } from "../../web/src/model/store/run.ts";
import { viewModelAt } from "../../web/src/model/store/view-model.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { placesIn } from "../../web/src/views/picture/pieces.ts";
import { paragraph, strong } from "../../web/src/views/picture/text.ts";
import { newEngine } from "../support/engines.mjs";
import { example } from "../support/store.mjs";
import { flawsOf } from "./pictures.mjs";

const WIDTHS = [288, 688];
/** Between them they have every layer. */
const EXAMPLES =
  `in-flight wake-ups scoring quota autoscaler-scale-up gallery/pod-affinity gallery/spread
  gallery/node-affinity gallery/declared-features gallery/toleration-seconds gallery/preemption
  gallery/gang-racks gallery/budget gallery/volume-waits gallery/device-capacity gallery/permit
  gallery/sampling gallery/init-containers`.split(/\s+/);
/** Words of Kubernetes that a scenario need not hold. */
const THEIRS = "kubelet workloads cpu memory in";
const translations = await Promise.all(Object.keys(LANGUAGES).map(shippedFor));

const runsOf = (piece) =>
  [...placesIn(piece)].flatMap(({ piece }) => (piece.mark?.runs ? [piece.mark.runs] : []));
const linesOf = (piece) => runsOf(piece).map((runs) => runs.map(({ text }) => text).join(""));
const labelsOf = (piece) => [...placesIn(piece)].flatMap(({ piece }) => piece.about?.label ?? []);

/** The caption and the pictures of the first few attempts, events and ends of steps. */
async function momentsOf(scenario, translation) {
  const engine = newEngine();
  await engine.request("catalogue", { sentences: translation.catalogue });
  const run = await Run.play(engine, scenario);
  const isTelling = (beat) =>
    run.endsStep(beat) || ["attempt", "event"].includes(run.beats[beat].lead.type);
  const moments = [];
  for (const beat of [...run.beats.keys()].filter(isTelling).slice(0, 4)) {
    const viewModel = await viewModelAt(run, { beat });
    const drawn = () => WIDTHS.map((width) => draw(viewModel.scene, { width }));
    moments.push({
      told: speaking(translation, () => caption(viewModel)),
      pictures: speaking(translation, drawn),
    });
  }
  const messages = run.beats.flatMap(({ records }) =>
    records.flatMap(
      ({ message, messageOperands }) =>
        messageOperands?.message ?? (messageOperands ? [] : message),
    ),
  );
  run.close();
  return { moments, messages };
}

for (const name of EXAMPLES) {
  test(`${name}: nothing overlaps, is cut or is left in English`, async () => {
    const scenario = example(name);
    const english = await momentsOf(scenario, ENGLISH);
    const given = JSON.stringify([
      { ...scenario, title: "", description: "" },
      english.messages,
      THEIRS,
    ]);
    const known = new Set(given.match(/[a-z]+/g));
    const cut = (picture) => linesOf(picture).filter((line) => line.includes("…"));
    for (const translation of translations) {
      const { moments } = await momentsOf(scenario, translation);
      for (const [at, { told, pictures }] of moments.entries()) {
        for (const [size, picture] of pictures.entries()) {
          assert.deepEqual(flawsOf(picture, WIDTHS[size]), []);
          assert.ok(
            cut(picture).length <= cut(english.moments[at].pictures[size]).length,
            `${cut(picture)}`,
          );
          assert.notDeepEqual(linesOf(picture), linesOf(english.moments[at].pictures[size]));
        }
        // In Chinese, a Latin word stands out.
        if (translation.lang !== "zh-Hans") continue;
        const text = [told, ...linesOf(pictures[1]), ...labelsOf(pictures[1])].join("\n");
        const words = text.match(/(?<![\w./=:-])[a-z]{2,}(?![\w/=-])/g) ?? [];
        assert.deepEqual(
          words.filter((word) => !known.has(word)),
          [],
          text,
        );
      }
    }
  });
}

test("Chinese wraps between letters, keeps punctuation and names whole, and keeps what is bold", () => {
  const text = `调度器选择了${strong("三个节点")}（node-a、node-b），因为它们有空间。`;
  for (let width = 70; width < 200; width += 7) {
    const piece = paragraph(text, width, {}, 20);
    const lines = linesOf(piece);
    assert.ok(lines.length > 1 && piece.width <= width);
    assert.equal(lines.join(""), "调度器选择了三个节点（node-a、node-b），因为它们有空间。");
    assert.doesNotMatch(lines.join("\n"), /^[，。、）]|（$|-$/m);
    const bold = runsOf(piece)
      .flat()
      .filter(({ bold }) => bold);
    assert.equal(bold.map(({ text }) => text).join(""), "三个节点");
  }
});
