import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { eventually, Reader } from "../support/playground.mjs";
import { useBrowser } from "../support/visit.mjs";

const newPage = useBrowser();
const url = pathToFileURL(fromRoot("dist/site/schedscope-classroom.html")).href;

test("a student sits an exam in the classroom file, reloads, and runs out of time", async (t) => {
  const page = await newPage(t, url, { offline: true });
  const reader = new Reader(page);
  const timer = () => reader.text(page.getByRole("timer"));
  const type = async (command, printed) => {
    await page.getByRole("textbox", { name: "kubectl command" }).fill(command);
    await page.keyboard.press("Enter");
    await eventually(() => page.getByRole("region", { name: "output" }).innerText(), printed);
  };
  const setMinute = (minute) => page.clock.setFixedTime(minute * 60_000);
  await setMinute(0);
  await page.goto(`${url}?page=exam`);
  await page.getByRole("textbox", { name: "Seed" }).fill("Fixture");
  await audit(page, "the start");
  await reader.press("Start the exam");
  await eventually(timer, "30:00");
  assert.match(page.url(), /#v=1&tasks=5&seed=fixture$/);

  await reader.press("Task 2");
  await type("k label node worker-1 a=b", /labeled/);
  await page.getByText("That breaks this task's rule").waitFor();
  await audit(page, "a task");
  await reader.press("Reset this task");
  await reader.press("Reset it");
  await reader.button("Task 2").waitFor();
  await type("k -n delta rollout undo deploy orders --to-revision=2", /rolled back/);
  await reader.press("Flag");
  await setMinute(26);
  await eventually(timer, "4:00");
  await page.getByText("Less than 5 minutes are left").waitFor({ state: "attached" });
  await reader.press("Add 10 min");

  await page.reload();
  await reader.button("Task 2, attempted, flagged").waitFor();
  assert.equal(await timer(), "14:00");
  await type("k -n delta get deploy orders -o jsonpath={.status.updatedReplicas}", /\n2$/);

  await setMinute(41);
  await page.getByRole("heading", { name: "Time is up" }).waitFor();
  await page.getByText(/with 5 of \d+ points/).waitFor();
  await page.getByRole("heading", { name: "A stuck rollout" }).click();
  await page.getByRole("link", { name: "Is one replica per node always safe?" }).waitFor();
  await page.locator("sched-picture").getByText("worker-1").first().waitFor();
  await audit(page, "the result");
});
