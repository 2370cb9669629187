import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Lexer } from "marked";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { eventually } from "../support/playground.mjs";
import { useBrowser } from "../support/visit.mjs";

const newPage = useBrowser();

/** Does in a folder what the tutorial says, and checks each output that it shows. */
function followTutorial(clone) {
  const END = "-- end of the block --";
  const tokens = Lexer.lex(readFileSync(fromRoot("docs/tutorial.md"), "utf8")).filter(
    ({ type }) => type !== "space",
  );
  // In a clone, npx runs this file.
  const script = ['npx() { test "$1" = schedscope; shift; "$NODE" ../dist/lib/cli.js "$@"; }'];
  const outputs = [];
  for (const [index, { lang, text }] of tokens.entries()) {
    if (lang === "sh") script.push(text);
    if (lang === "text") {
      script.push(`echo "${END}"`);
      outputs.push(text);
    }
    if (lang !== "yaml") continue;
    const [, verb, file] = /(Save it as|Add this to the end of)\s`(.+)`:$/.exec(
      tokens[index - 1].text,
    );
    script.push(`cat ${verb === "Save it as" ? ">" : ">>"} ${file} <<'YAML'\n${text}\nYAML`);
  }
  const env = { ...process.env, NODE: process.execPath };
  const printed = execFileSync("sh", ["-ec", script.join("\n")], {
    cwd: clone,
    env,
    encoding: "utf8",
  }).split(END);
  assert.equal(outputs.length, 3);
  for (const [index, output] of outputs.entries())
    assert.ok(printed[index].includes(output), printed[index]);
}

test("the tutorial's files and commands, as printed, make a live figure", async (t) => {
  const clone = mkdtempSync(join(tmpdir(), "schedscope-"));
  t.after(() => rmSync(clone, { recursive: true }));
  symlinkSync(fromRoot("dist"), join(clone, "dist"));
  followTutorial(clone);

  const folder = pathToFileURL(clone).href;
  const page = await newPage(t, folder);
  await page.goto(`${folder}/tutorial/page.html`);
  const large = page.getByRole("group", { name: "Node large" });
  await eventually(() => large.textContent(), /chosen/);
  await page.getByRole("slider", { name: "db requests" }).press("End");
  await eventually(() => large.textContent(), /1 cpu short/);
  assert.ok(await page.locator("img").evaluate(({ naturalWidth }) => naturalWidth > 0));
});
