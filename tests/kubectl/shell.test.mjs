// What the recorded sessions cannot show of the shell: its limits, its editor, and what it stores.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { shellWord } from "../../web/src/base/escape.ts";
import { Drafts, drafts } from "../../web/src/model/editing/drafts.ts";
import { Home } from "../../web/src/model/kubectl/shell/home.ts";
import { PROGRAMS } from "../../web/src/model/kubectl/shell/programs/catalogue.ts";
import { Shell } from "../../web/src/model/kubectl/shell/shell.ts";
import { isUnfinished } from "../../web/src/model/kubectl/shell/syntax.ts";

async function printed(script, home = new Home(), edit = undefined) {
  const { outputs } = await new Shell({ home, edit }).run(script);
  return outputs.map(({ text }) => text).join("\n");
}

test("words and here-documents are read as sh reads them", async () => {
  const awkward = ["it's", "a b", "$(x)", "`x`", "a;b", "#", "\\", '"', "", "a\nEOF\nb", "é"];
  for (const script of [
    `printf '<%s>' ${awkward.map(shellWord).join(" ")}`,
    String.raw`printf '<%s>' a\ b "c \"d\" \$e \n" 'f'"g"h a#b '' # comment`,
    "printf '<%s>' a \\\n  b\tc\\\nd",
    "cat <<EOF -\n x\n\nEOFX\nEOF",
    "cat << 'E F'\n$x `y`\nE F\n",
    'x=1; cat <<EOF\n"$x" \\$x $ \\n `echo a` $(echo "b  c")\nEOF',
    "cat <<-END\n\tx\n\tEND",
    'echo "$(echo "$(echo a  b)")" $(echo c; echo d)',
    "false || true && echo a; true || false && echo b; false && echo c || echo d",
  ]) {
    const real = String(execFileSync("sh", ["-c", script], { input: "" }));
    assert.equal(await printed(script), real.replace(/\n$/, ""), script);
  }
});

// The expected texts are those of bash, GNU coreutils, grep and awk.
test("braces, and the less usual uses of filters, give what the real ones give", async () => {
  const rows = String.raw`printf 'b 1\na 2\na 10\n'`;
  for (const [script, expected] of [
    ["echo node-{a..c} {web,db}.yaml", "node-a node-b node-c web.yaml db.yaml"],
    ["echo {1..2}{a,} w{08..10} {x} {}", "1a 1 2a 2 w08 w09 w10 {x} {}"],
    [`${rows} | sort -k1,1 -k2,2nr`, "a 10\na 2\nb 1"],
    [`${rows} | sort -r -k2n`, "b 1\na 2\na 10"],
    [`${rows} | sort -u -k1,1`, "a 2\nb 1"],
    [`${rows} | awk '/b/ || /10/ {print $2}'`, "1\n10"],
    ["echo 'a, b,c' | awk -F', *' '{print $2, $3}'", "b c"],
    ["echo a/b | awk '/a\\/b/'", "a/b"],
    [String.raw`printf 'w-1\nw-2\n' | grep -- -1`, "w-1"],
    [String.raw`printf 'a\nB\nc\nd\n' | grep -i -1 b`, "a\nB\nc"],
    ["seq 2 > a; seq 3 4 > b; head -1 a b", "==> a <==\n1\n\n==> b <==\n3"],
  ])
    assert.equal(await printed(script), expected, script);
  assert.match(await printed("echo {1..99}{1..99}"), /1000 words at most/);
});

test("rm spares the present folder, its parent and the root", async () => {
  const home = new Home();
  await printed("touch a", home);
  for (const path of [".", "./", "..", "/", "~/."])
    assert.match(await printed(`rm -rf ${path}`, home), /^rm: (refusing|it is dangerous)/, path);
  assert.equal(await printed("ls", home), "a");
});

test("an open quote, here-document, pipe or loop asks for another line", () => {
  const open = ["k 'a", 'k "a', "k \\", "k <<EOF", "k <<EOF\na: 1", "k |", "k &&\n", "k $(a"];
  for (const text of [...open, "for a in b", "for a in b; do k"])
    assert.equal(isUnfinished(text), true, text);
  for (const text of ["", "k 'a'", "k <<EOF\nEOF", "k >", "k # it's", "k;", "k <<E\n`\nE"])
    assert.equal(isUnfinished(text), false, text);
});

test("what this shell cannot do is refused, and not taken literally", async () => {
  for (const text of [
    "echo ${x:-y}",
    "echo $((1+1))",
    "echo &",
    "(echo)",
    "if true",
    "echo | awk '{x++}'",
    "echo | awk '/from/,/to/'",
  ])
    assert.match(await printed(text), /^error: .* is not supported in this page/, text);
  assert.match(await printed("source <(kubectl completion bash)"), /^Completion is already on/);
});

test("a script that would never end is stopped", async () => {
  assert.match(
    await printed("echo 'sh f; sh f' > f; sh f"),
    /^error: stopped after 1000 commands$/,
  );
  assert.match(await printed("x=a; for i in {1..99}; do x=$x$x; done"), /an argument is too long/);
});

test("vi saves, or leaves the file as it was", async () => {
  const home = new Home();
  await printed("vi a.yaml", home, async () => undefined);
  assert.deepEqual(home.paths(), []);
  await printed("vim a.yaml", home, async ({ text }) => `${text}one`);
  await printed("nano ~/a.yaml", home, async ({ text }) => `${text}two\n`);
  await printed("vi a.yaml", home, async () => undefined);
  assert.equal(home.read("/home/student/a.yaml"), "one\ntwo\n");
  const opens = () => assert.fail("nothing could be saved");
  assert.match(await printed("vi a.yaml/b", home, opens), /Not a directory/);
});

test("files, aliases, variables, the namespace and unsaved text outlast the page", async (t) => {
  const stored = new Map();
  const storage = () => ({
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
    removeItem: (key) => stored.delete(key),
  });
  drafts.storage = storage;
  t.after(() => (drafts.storage = undefined));
  const first = new Home("one");
  assert.deepEqual([first.isNew, stored.size], [true, 0]);
  await printed("mkdir w; cd w; echo hi > __proto__; alias c=cat; export f=__proto__", first);
  first.namespace = "shop";
  first.unsaved.set("/tmp/a", "half");

  const reloaded = Object.assign(new Drafts(), { storage });
  drafts.write("two", reloaded.read("one"));
  const second = new Home("two");
  assert.deepEqual([second.isNew, second.namespace], [false, "shop"]);
  assert.equal(await printed("c $f; pwd", second), "hi\n/home/student/w");
  assert.match(await printed("vi /tmp/a; c /tmp/a", second, async ({ text }) => text), /\nhalf$/);
  drafts.write("two");
  assert.equal(second.isDiscarded, true);
  first.clear();
  assert.deepEqual([stored.size, first.paths(), first.namespace], [0, [], "default"]);
});

test("help names every program, and each has its usage", async () => {
  const all = await printed("help");
  for (const { names } of PROGRAMS.slice(2)) {
    assert.match(all, new RegExp(` ${names[0]}\\b`));
    assert.match(await printed(`help ${names[0]}`), new RegExp(`^Usage: ${names[0]}`));
  }
  assert.match(await printed("grep --help"), /-A, --after-context=N/);
});
