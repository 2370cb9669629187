import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { shellWord } from "../../web/src/base/escape.ts";
import { Flags } from "../../web/src/model/kubectl/flags.ts";
import { History } from "../../web/src/model/kubectl/history.ts";
import { age } from "../../web/src/model/kubectl/print/layout.ts";
import { isUnfinished, parseScript } from "../../web/src/model/kubectl/syntax.ts";

test("words and here-documents are read as sh reads them", () => {
  const awkward = ["it's", "a b", "$(x)", "`x`", "a;b", "#", "\\", '"', "", "a\nEOF\nb", "é"];
  for (const script of [
    `k ${awkward.map(shellWord).join(" ")}`,
    String.raw`k a\ b "c \"d\" \$e \n" 'f'"g"h a#b '' # comment`,
    "k a \\\n  b\tc\\\nd",
    "k <<EOF a\n x\n\nEOFX\nEOF",
    "k << 'E F'\n$x `y`\nE F\n",
    "k <<-END\n\tx\n\tEND",
  ]) {
    const fake = `k() { printf '%s\\0' "$@"; cat; }`;
    const real = String(execFileSync("sh", ["-c", `${fake}\n${script}`], { input: "" }));
    const [{ words, input = "" }] = parseScript(script)[0].stages;
    assert.equal(`${words.slice(1).join("\0")}\0${input}`, real, script);
  }
});

test("an open quote, here-document or pipe asks for another line", () => {
  for (const text of ["k 'a", 'k "a', "k \\", "k <<EOF", "k <<EOF\na: 1", "k |", "k &&\n"]) {
    assert.equal(isUnfinished(text), true, text);
  }
  for (const text of ["", "k 'a'", "k <<EOF\nEOF", "k > x", "k # it's", "k;"]) {
    assert.equal(isUnfinished(text), false, text);
  }
});

test("what a shell would expand or redirect is refused, not taken literally", () => {
  for (const text of ["k $X", 'k "${X}"', "k $(x)", "k `x`", "k > f", "k &", "k <<E\n$X\nE"]) {
    assert.throws(() => parseScript(text), /is not supported in this page/, text);
  }
});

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
