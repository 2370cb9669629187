import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

for (const [colorScheme, width] of [
  ["light", 1360],
  ["dark", 320],
]) {
  test(`hints on beside hints off, by keyboard: ${colorScheme}, ${width} px`, async (t) => {
    const reader = await open(t, { colorScheme, viewport: { width, height: 3600 } });
    const { page, dialog } = reader;
    const verdict = () => reader.text(dialog.getByRole("status"));
    assert.equal(await page.evaluate(() => customElements.get("sched-compare")), undefined);
    await reader.button("Compare").press("Enter");
    await reader.button("Open an example in which hints matter").press("Enter");
    await eventually(verdict, /Hints on: 0 of 6 attempts wasted. Hints off: 12 of 18/);
    const side = (name) =>
      dialog.getByRole("group", { name: `First difference, in step 1: ${name}` });
    await side("Hints on").getByText("Not woken.").waitFor();
    await side("Hints off").getByText("Woken.", { exact: true }).waitFor();
    await dialog.getByRole("img", { name: /^Wasted attempts.*Hints off ends at 12/ }).waitFor();
    await dialog.getByText("The charts as a table").press("Enter");
    await audit(page, "Compare");

    await reader.button("Releases").press("Enter");
    await eventually(verdict, /^No difference/);
    await reader.choose("Release of Run A", "Kubernetes 1.32, hints off");
    await reader.button("Show in the playground: Kubernetes 1.32, Hints off").press("Enter");
    await dialog.waitFor({ state: "hidden" });
    await eventually(() => reader.caption(), /batch-1 wakes/);
    assert.equal(await reader.button("Compare").evaluate((one) => one.matches(":focus")), true);
  });
}

test("it opens on a pair that can be played, and names a run that is refused", async (t) => {
  const reader = await open(t);
  await reader.openExample("A gang waits for its pods, and then for room");
  await reader.press("Compare");
  await reader.dialog.getByText("The charts as a table").waitFor();
  assert.equal(await reader.button("Profiles").getAttribute("aria-pressed"), "true");
  await reader.press("Releases");
  await reader.dialog.getByText(/run A \(Kubernetes 1.32\) refuses .*PodGroup/).waitFor();
});
