// Seeded random links, whole and damaged.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { decodeLink, encodeLink } from "../../web/src/model/sharing/link.ts";
import { Unreadable } from "../../web/src/model/sharing/work-format.ts";
import { Random } from "../oracle/generate/random.mjs";

const LINKS = 150 * Number(process.env.SCHEDSCOPE_ROUNDS ?? 1);
const TEXTS = [
  "",
  "a",
  "__proto__",
  "length",
  "</script>",
  "é😀",
  "\ud83d",
  "\0\n",
  "%20",
  "\ufeff",
];

function anyJson(random, depth = 3) {
  const several = (make) => random.times(0, depth, () => make(anyJson(random, depth - 1)));
  return random.pick([
    () => random.pick([null, true, 0, -1, 0.5, 1e300, ...TEXTS]),
    () => several((value) => value),
    () => Object.fromEntries(several((value) => [random.pick(TEXTS), value])),
  ])();
}

function anyWork(random) {
  const branches = random.times(1, 3, () => ({
    name: random.pick(TEXTS),
    scenario: { kind: "Scenario", kubernetes: "1.36", cluster: anyJson(random) },
    place: { beat: random.int(0, 1000), clock: random.int(0, 1e6) },
  }));
  const branch = random.int(0, branches.length - 1);
  return { branches, branch, digest: random.pick(TEXTS) };
}

/** What the link holds; or nothing, if it is refused as links should be. */
const opened = (link) =>
  decodeLink(link).catch((error) => assert.ok(error instanceof Unreadable, `${link}: ${error}`));

test("any work comes back from its link, also when mail has wrapped that", async () => {
  const random = new Random("whole");
  for (let round = 0; round < LINKS; round++) {
    const work = anyWork(random);
    const link = await encodeLink(work);
    assert.match(link, /^#share=3\.[\w-]+$/);
    const at = random.int("#share=".length, link.length);
    const gap = random.pick(["", "\r\n", "%20", "%0D%0A"]);
    const mailed = link.slice(0, at) + gap + link.slice(at) + random.pick(["", ".", ")"]);
    assert.deepEqual(await decodeLink(mailed), work, mailed);
  }
});

test("a damaged link is refused, and never opens as other work", async () => {
  const random = new Random("damaged");
  for (let round = 0; round < LINKS; round++) {
    const work = anyWork(random);
    const link = await encodeLink(work);
    const at = random.int("#share=".length, link.length);
    const rest = link.slice(at + random.pick([0, 1, 1, 5, link.length]));
    const damaged = link.slice(0, at) + random.pick(["", ..."A9-_=.%é"]) + rest;
    assert.deepEqual((await opened(damaged)) ?? work, work, damaged);
  }
});

test("a link with any value in any field is refused, or opens as well-formed work", async () => {
  const random = new Random("forged");
  for (let round = 0; round < LINKS; round++) {
    const work = { version: 2, ...anyWork(random) };
    const owner = random.pick([work, work, work.branches, work.branches[0]]);
    owner[random.pick(Object.keys(owner))] = anyJson(random, 1);
    const json = JSON.stringify(work);
    const shared = await opened(`#share=2.${deflateSync(json).toString("base64url")}`);
    if (!shared) continue;
    const { name, scenario, place } = shared.branches[shared.branch];
    assert.deepEqual([typeof name, scenario.kind], ["string", "Scenario"], json);
    assert.ok(Number.isInteger(place.beat), json);
  }
});
