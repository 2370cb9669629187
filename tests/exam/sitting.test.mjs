import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { countdownText, warningAt } from "../../web/src/model/exam/countdown.ts";
import { provedTasks } from "../../web/src/model/exam/proved-tasks.ts";
import { resultOf } from "../../web/src/model/exam/result.ts";
import { MINUTE, Sitting } from "../../web/src/model/exam/sitting.ts";
import { MemoryStorage } from "../support/tab.mjs";
import { engine, read } from "./examiners.mjs";

const PAPER = { seed: "fixture", tasks: 5 };
const KEY = "schedscope.exam.v=1&tasks=5&seed=fixture";
const WORK = { steps: [{ wait: "1s" }] };

function newBrowser(stored) {
  const storage = new MemoryStorage(stored === undefined ? [] : [[KEY, stored]]);
  let time = 0;
  const surroundings = { storage: () => storage, now: () => time };
  const open = () => new Sitting(PAPER, surroundings);
  return {
    ...{ storage, surroundings, open },
    pass: (minutes) => (time += minutes * MINUTE),
    start(minutes) {
      const sitting = open();
      if (!sitting.hasBegun) sitting.begin(minutes);
      sitting.resume();
      return sitting;
    },
  };
}

test("a reload keeps the work, the flags, the place and the time", () => {
  const browser = newBrowser();
  const before = browser.start(30);
  before.update(2, WORK);
  before.update(2, { flagged: true });
  before.goTo(3);
  browser.pass(4);
  before.pause();
  browser.pass(600);
  const after = browser.start();
  after.tick();
  assert.deepEqual(after.task(2), { ...WORK, flagged: true });
  assert.deepEqual([after.current, after.left, after.isFinished], [3, 26 * MINUTE, false]);
});

test("when the time is up the exam is finished, and later work is not taken", () => {
  const browser = newBrowser();
  const sitting = browser.start(30);
  browser.pass(31);
  sitting.update(0, WORK);
  assert.deepEqual([sitting.isFinished, sitting.left, sitting.task(0)], [true, 0, {}]);
  assert.equal(browser.open().isFinished, true);
});

test("time can be added, and the limit turned off", () => {
  const browser = newBrowser();
  const sitting = browser.start(30);
  browser.pass(29);
  sitting.extend(10);
  sitting.tick();
  assert.equal(sitting.left, 11 * MINUTE);
  sitting.extend(Infinity);
  browser.pass(1000);
  sitting.tick();
  assert.deepEqual([browser.open().left, browser.open().isFinished], [Infinity, false]);
});

test("a clock that is set back gives no time", () => {
  const browser = newBrowser();
  const sitting = browser.start(30);
  for (const minutes of [5, -60, 1]) {
    browser.pass(minutes);
    sitting.tick();
  }
  assert.equal(sitting.used, 6 * MINUTE);
});

test("two tabs keep each other's work, and count a minute once", () => {
  const browser = newBrowser();
  const tabs = [browser.start(30), browser.start()];
  for (const [index, tab] of [...tabs, ...tabs].entries()) {
    browser.pass(1);
    tab.update(index, WORK);
  }
  const after = browser.open();
  assert.deepEqual([after.task(0), after.task(1), after.used], [WORK, WORK, 4 * MINUTE]);
});

test("the exam goes on with a warning if storage is full, and leaves a newer entry alone", () => {
  const full = newBrowser();
  full.storage.room = 0;
  const newer = newBrowser('{"version":2}');
  for (const [browser, warning] of [
    [full, /full or blocked/],
    [newer, /newer schedscope/],
  ]) {
    const sitting = browser.start(30);
    sitting.update(0, WORK);
    assert.deepEqual(sitting.task(0), WORK);
    assert.match(sitting.problem, warning);
  }
  assert.equal(newer.storage.get(KEY), '{"version":2}');
});

test("a damaged entry is no exam, and a forgotten one is gone", () => {
  const badWork = '{"version":1,"allowed":null,"used":0,"current":0,"tasks":{"0":{"steps":7}}}';
  for (const stored of ["{", "null", '{"version":1,"used":"x"}', badWork])
    assert.deepEqual(Sitting.stored(newBrowser(stored).surroundings), []);
  const browser = newBrowser();
  const sitting = browser.start(30);
  assert.deepEqual(Sitting.stored(browser.surroundings)[0].paper, PAPER);
  sitting.forget();
  assert.equal(browser.storage.size, 0);
});

test("an entry that names no exam hides none of the others", () => {
  const browser = newBrowser();
  browser.storage.setItem("schedscope.exam.v=1&tasks=25&seed=longer", "{}");
  browser.start(30);
  assert.equal(Sitting.stored(browser.surroundings).length, 1);
});

test("a sitting that version 1 stored opens, and gets the same marks", async () => {
  const stored = readFileSync(new URL("fixtures/sitting-1.json", import.meta.url), "utf8");
  const sitting = newBrowser(stored).open();
  const tasks = [];
  for await (const [index, task] of provedTasks(PAPER, engine, read)) tasks[index] = task;
  const { marks } = await resultOf(tasks, sitting);
  assert.deepEqual(
    marks.map(({ points }) => points),
    [2, 5, 5, 0, 0],
  );
  assert.deepEqual([sitting.current, sitting.task(1).flagged, sitting.used], [2, true, 7 * MINUTE]);
});

test("the time is shown to the second, and spoken three times", () => {
  assert.deepEqual([7_200_000, 299_001, 0].map(countdownText), ["2:00:00", "5:00", "0:00"]);
  const spoken = new Set(Array.from({ length: 1800 }, (_, seconds) => warningAt(seconds * 1000)));
  assert.equal(spoken.size - 1, 3);
});

test("the task that the student turns to is proved next", async () => {
  let wanted = 3;
  const proving = provedTasks(PAPER, engine, read, () => wanted);
  const next = async () => (await proving.next()).value[0];
  assert.equal(await next(), 3);
  wanted = 1;
  assert.deepEqual([await next(), await next()], [1, 2]);
});
