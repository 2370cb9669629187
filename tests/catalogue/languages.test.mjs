// The languages that we ship, and the check that site authors run on their own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { english, englishOfFigures, translations } from "../../web/build/catalogue.mjs";
import { sentence } from "../../web/src/base/reason.ts";
import { faultsIn } from "../../web/src/model/languages/check.ts";
import { isFor, LANGUAGES, shippedFor } from "../../web/src/model/languages/languages.ts";

const [ALL, OF_FIGURES] = [english(), englishOfFigures()];

for (const [lang, catalogue] of Object.entries(translations())) {
  test(`${lang} has each sentence of a figure with its operands, and no other`, () => {
    const faults = faultsIn(catalogue, OF_FIGURES, OF_FIGURES);
    const advice =
      `Edit web/languages/${lang}.txt: add a line "Code = translation" for each missing code, keep ` +
      "the names in braces, and remove the lines of codes that are gone. If no figure shows a " +
      "sentence, add its code to NOT_SHOWN in web/build/catalogue.mjs instead.";
    assert.ok(faults.length === 0, [advice, ...faults].join("\n"));
  });
}

test("each file is offered, and nothing else", () => {
  assert.deepEqual(Object.keys(LANGUAGES), Object.keys(translations()));
  assert.ok(Object.keys(OF_FIGURES).length > 1000);
});

test("a tag gets the catalogue of its language and script", async () => {
  const expected = {
    es: "es ES es-MX es-419 es_AR es-Latn-ES",
    "zh-Hans": "zh zh-CN zh_CN zh-cn zh-Hans zh-SG zh-Hans-TW zh-CN-u-nu-hanidec",
    undefined: "en en-US fr est zh-TW zh-HK zh-Hant zh-Hant-CN ja x-klingon <b> constructor",
  };
  for (const [lang, tags] of Object.entries(expected))
    for (const tag of tags.split(" ")) assert.equal(`${(await shippedFor(tag))?.lang}`, lang, tag);
  assert.equal(await shippedFor(""), undefined);
});

test("a catalogue for a region serves only that region", () => {
  assert.deepEqual(
    [isFor("pt_br", "pt-BR"), isFor("pt-BR", "pt-PT"), isFor("es-MX", "es")],
    ["pt-BR", undefined, undefined],
  );
});

test("the check names missing and surplus entries and operands", () => {
  const needed = { "List.And": ALL["List.And"], "Count.Pods.one": "a", "Count.Pods.other": "b" };
  const catalogue = {
    $comment: "Ours",
    "Count.Pods": "{count} Pods",
    "Count.Nodes.one": "ein Knoten",
    "Count.Node": "x",
    "List.Or": "{before} oder {nächstes}",
    "List.Comma": "{before:upper}, {next}",
    "List.Clauses": " ",
    "Stage.Ask.one": "Warum?",
  };
  assert.deepEqual(
    faultsIn(catalogue, ALL, needed).map((fault) => fault.split(/[;,]/)[0]),
    [
      "List.And is missing",
      "Count.Node is not a code",
      "List.Or lacks the operand {next}",
      "List.Or has {nächstes}",
      "List.Comma has the style :upper",
      "List.Clauses is empty",
      "Stage.Ask.one has no count to choose it by",
    ],
  );
});

test("Chinese has spaces beside names, and none beside its own words", async () => {
  const { catalogue } = await shippedFor("zh");
  const cordoned = (nodes) =>
    sentence({ code: "Obstacle.Cordoned", operands: { nodes } }, catalogue);
  assert.equal(cordoned("node-a"), "node-a 已被封锁");
  assert.equal(cordoned({ code: "Count.Nodes", operands: { count: 4 } }), "4 个节点已被封锁");
});
