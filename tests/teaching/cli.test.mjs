import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { CourseFile } from "../../web/src/model/teaching/course-file.ts";
import { schedscope } from "../contract/schedscope.mjs";
import { COURSE, fixture, handIn, OWN, withCode } from "./classroom.mjs";

const cwd = mkdtempSync(join(tmpdir(), "schedscope-"));
after(() => rmSync(cwd, { recursive: true }));
const run = (...args) => schedscope(args, { cwd });
const read = (name) => readFileSync(join(cwd, name), "utf8");
function write(files, folder = "") {
  mkdirSync(join(cwd, folder), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, folder, name), text);
}
write({ "course.yaml": COURSE.text, "own.yaml": OWN.text });

test("course writes a file and prints a link, and overwrites no input", async () => {
  const lessons = ["course", "requests", "own.yaml", "--title", "Week 1"];
  const made = run(...lessons, "-o", "made.yaml", "--site", "https://example.com/s");
  assert.match(made.stdout, /^https:\/\/example.com\/s\/lessons.html#course=1\.[\w-]+\.end\n$/);
  assert.equal((await CourseFile.read(made.stdout)).text, read("made.yaml"));
  assert.equal(run(...lessons, "-o", "own.yaml").status, 2);
  assert.equal(read("own.yaml"), OWN.text);
});

test("check marks a folder and a link, names what it leaves out, and keeps text as text", () => {
  const rude = handIn("\u001b[2J\nAl", [{ part: 1, answer: "\u001b[31m" }]);
  write({ "a.json": fixture("hand-in-1.json"), "b.txt": rude, "c.json": '{"kind":"HandIn' }, "in");
  const link = fixture("hand-in-link-1.txt").trim();
  const { status, stdout, stderr } = run("check", "course.yaml", "in", link, "lost", "-o", "m.csv");
  assert.equal(status, 1);
  assert.match(stdout, / 2\/3\? {2}Zoë\n.* 0\/3 {2}李雷\n/);
  assert.match(stdout, /add --allow-code/);
  assert.ok(!stdout.includes("\u001b") && stdout.includes("\\u001b[2J\\u000aAl"));
  assert.match(stderr, /c\.json.*damaged.*\n.*lost: there is no such file\n$/);
  assert.equal(read("m.csv").trim().split("\r\n").length, 6);
});

test("check accounts for every entry of a folder, whatever its name, but not for its own CSV", () => {
  write({ "x#handin=1.json": handIn("Al", []), "marks.csv": "from an earlier run" }, "odd");
  symlinkSync("../course.yaml", join(cwd, "odd/bo.json"));
  const { stdout, stderr } = run("check", "course.yaml", "odd", "-o", "odd/marks.csv");
  assert.match(stdout, / {2}Al\n/);
  assert.match(stderr, /^[^\n]*bo\.json: this is a symbolic link[^\n]*\n$/);
});

test("[slow] a plugin that loops, throws or ends the program costs only its own mark", () => {
  const plugins = {
    exits: "process.exit(0); function filter() {}",
    loops: "function filter() { for (;;); }",
    rejects: "async function filter() { console.log('forged'); throw 1; }",
    throws: "function filter() { throw new Error('oops'); }",
  };
  for (const [name, code] of Object.entries(plugins))
    write({ [`${name}.json`]: handIn(name, withCode(code)) }, "code");
  write({ "z.json": fixture("hand-in-1.json") }, "code");
  const { stdout } = run("check", "course.yaml", "code", "--allow-code");
  for (const name of Object.keys(plugins))
    assert.match(stdout, new RegExp(` 0/3\\?? {2}${name}\n`));
  assert.match(stdout, / 3\/3 {2}Zoë\n/);
  assert.doesNotMatch(stdout, /forged/);
});
