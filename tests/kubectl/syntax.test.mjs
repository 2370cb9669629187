import assert from "node:assert/strict";
import { test } from "node:test";
import { Flags } from "../../web/src/model/kubectl/flags.ts";
import { History } from "../../web/src/model/kubectl/shell/history.ts";
import { age } from "../../web/src/model/kubectl/print/layout.ts";

test("a flag has every usual spelling", () => {
  const usages = ["-A, --all", "-o, --output=FORMAT"];
  for (const line of [
    "x -A -o wide",
    "-Aowide x",
    "-Ao wide x",
    "-o=wide x --all=true",
    "--output wide --all x",
    "-o json x --output=wide -A=1",
  ]) {
    const flags = new Flags("k", usages, line.split(" "));
    assert.deepEqual([flags.args, flags.on("all"), flags.text("output")], [["x"], true, "wide"]);
  }
  assert.equal(new Flags("k", usages, ["--all=false"]).on("all"), false);
  assert.deepEqual(new Flags("k", usages, ["--", "-o"]).rest, ["-o"]);
  assert.throws(() => new Flags("k", usages, ["--all=maybe"]), /ParseBool/);
});

test("history keeps the draft, and skips a repeat", () => {
  const history = new History();
  for (const command of ["a", "b", "b"]) history.add(command);
  const shown = [-1, -1, -1, 1, 1, 1].map((direction) => history.move(direction, "draft"));
  assert.deepEqual(shown, ["b", "a", undefined, "b", "draft", undefined]);
});

test("ages are abbreviated", () => {
  const ages = [119, 120, 330, 601, 3 * 3600 + 60, 47 * 3600, 50 * 3600, 9 * 86400];
  assert.deepEqual(
    ages.map((seconds) => age("1970-01-01T00:00:00Z", seconds * 1000)),
    ["119s", "2m", "5m30s", "10m", "3h1m", "47h", "2d2h", "9d"],
  );
});
