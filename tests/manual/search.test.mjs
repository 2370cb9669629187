import assert from "node:assert/strict";
import { test } from "node:test";
import { manualPassages } from "../../web/build/passages.mjs";
import { Finder } from "../../web/src/apps/site/search/finder.ts";

const finder = new Finder(manualPassages());
const found = (query, most) =>
  finder.find(query, most).hits.map(({ page, section }) => `${page}#${section}`);

test("a reader's words find the section that is about them", () => {
  for (const [query, wanted] of [
    ["backoff", "how-it-works#backoff-slows-retries"],
    ["NodePorts", "built-in-plugins#nodeports"],
    ["what is a taint?", "glossary#rules-for-placing-a-pod"],
    ["what is a taint?", "how-it-works#a-node-can-say-no"],
    ["glossary", "glossary#"],
    ["classroom fi", "site#the-classroom-file"],
    ["what are queueing hints?", "how-it-works#hints-decide-who-wakes"],
    ["--lose-zone", "autoscaler#lose-a-zone"],
    ["node(s) exceed max volume count", "built-in-plugins#nodevolumelimits"],
    ["TaintTolaration", "built-in-plugins#tainttoleration"],
  ]) {
    assert.ok(found(query, 3).includes(wanted), `${query} finds ${found(query, 3)}`);
  }
});

test("a query without a word, or with unknown ones, finds nothing", () => {
  for (const query of ["", "  ", "(*", "zzzzqqq", "调度器"]) assert.deepEqual(found(query, 3), []);
});

test("an excerpt shows the words around the first match, and marks each match", () => {
  const text = `${"one ".repeat(30)}a <b> spec.nodeName, or nodename ${"two ".repeat(30)}`;
  const [{ excerpt }] = new Finder([
    { page: "", section: "", title: "", heading: "", keywords: "", text },
  ]).find("nodename", 1).hits;
  assert.deepEqual(excerpt, [
    `… ${"one ".repeat(6)}a <b> spec.`,
    "nodeName",
    ", or ",
    "nodename",
    `${" two".repeat(15)} …`,
  ]);
});
