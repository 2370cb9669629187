import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { Engineer } from "../support/engineer.mjs";
import { useSite } from "../support/playground.mjs";

const visit = useSite();
const read = (file) => readFileSync(fromRoot(file), "utf8");
const shows = (part, text) => part.getByText(text).first().waitFor();

test("a description is explained, and a dump then joins it", async (t) => {
  const engineer = await Engineer.arrive(visit, t, { viewport: { width: 320, height: 640 } });
  const { page } = engineer;
  const markup = "0/2 nodes are available: 2 <img src=x> says no.";
  await engineer.paste(`${markup}\n${read("tests/diagnosis/pasted/describe-only.txt")}`);
  await engineer.sees("What the 2 messages mean");
  await shows(page.getByRole("figure").last(), "8 stop");
  await shows(page, "The pod's containers request 4 cpu in all.");
  await shows(page, markup);
  await engineer.sees("To get the rest");
  await audit(page, "a message");

  await engineer.paste(read("web/src/apps/why/sample.yaml"));
  await engineer.sees("6 pods are Pending");
  await page.getByRole("button", { name: "What the messages mean" }).click();
  await engineer.sees("The scheduler, about shop/api");
});

test("the least nodes, the spare ones and a pod's node are answered", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  const { page } = engineer;
  await engineer.press("Try a sample dump");
  const least = await engineer.open("What is the least that I need?");
  await page.getByLabel("Shape of a node").fill("m5.larg");
  await engineer.press("Count");
  await shows(least, 'Did you mean "m5.large"?');
  await page.getByLabel("Shape of a node").fill("cpu=8,memory=32Gi");
  await page.getByLabel("Room to lose").selectOption("a node");
  await engineer.press("Count");
  await shows(least, /\d nodes of cpu=8,memory=32Gi hold .* room to lose a node/);
  await audit(page, "the least nodes");

  await shows(await engineer.open("Which nodes could go?"), "These are then needed");
  const placed = await engineer.open("Why that node?");
  const field = page.getByLabel("Pod that has a node");
  await field.fill(await field.getAttribute("placeholder"));
  await engineer.press("Reconstruct");
  await shows(placed, "This is a reconstruction");
  assert.ok((await placed.getByRole("group", { name: /^Node / }).count()) > 1);
  await audit(page, "a placed pod");
});
