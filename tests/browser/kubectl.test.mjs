import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

const NODE = [
  "kubectl apply -f - <<EOF",
  "{apiVersion: v1, kind: Node, metadata: {name: one}, status: {capacity: {cpu: 1, pods: 9}}}",
  "EOF",
];

async function openTerminal(reader) {
  const { page } = reader;
  await reader.tool("kubectl");
  const field = page.getByRole("textbox", { name: "kubectl command" });
  await field.focus();
  const output = () => page.getByRole("region", { name: "kubectl output" }).innerText();
  const enter = async (lines, expected) => {
    for (const line of [lines].flat()) {
      await page.keyboard.insertText(line);
      await page.keyboard.press("Enter");
    }
    await eventually(output, expected);
  };
  return { field, output, enter };
}

test("kubectl loads on demand, changes the cluster, completes and recalls", async (t) => {
  const reader = await open(t);
  const { page } = reader;
  assert.equal(await page.evaluate(() => !!customElements.get("sched-kubectl")), false);
  await reader.openEmpty();
  const { field, output, enter } = await openTerminal(reader);
  await enter(NODE, /node\/one created$/);
  await enter("kubectl run web --image=nginx", /pod\/web created$/);
  await reader.acted("Create web");
  await eventually(() => reader.podsIn("Node one"), ["web"]);

  await field.fill("kubectl cordon o");
  await field.press("Tab");
  await eventually(() => field.inputValue(), "kubectl cordon one ");
  await enter("", /node\/one cordoned$/);
  assert.equal(await reader.panel.getByRole("status").textContent(), "node/one cordoned");
  await reader.press("Undo: Cordon one");
  await reader.button("Undo: Create web").waitFor();
  await field.focus();
  await enter("kubectl get nodes", /one +Ready +<none>/);
  await field.press("ArrowUp");
  await field.press("ArrowUp");
  assert.equal(await field.inputValue(), "kubectl cordon one");

  await field.fill("kubectl d");
  await field.press("Tab");
  await reader.button("drain").waitFor();
  await field.press("Tab");
  assert.equal(await reader.button("Run").evaluate((run) => run.matches(":focus")), true);
  await reader.press("drain");
  assert.equal(await field.inputValue(), "kubectl drain ");

  const bad = NODE.join("\n").replace("one", "<b>Two</b>");
  await field.fill("");
  await enter(bad, /"<b>Two<\/b>" is not a valid name/);
  assert.equal(await field.inputValue(), bad);
  await reader.view("History", "Whole run");
  await reader.tool("kubectl");
  assert.match(await output(), /node\/one created/);
});

for (const [colorScheme, width] of [
  ["light", 1360],
  ["dark", 320],
]) {
  test(`axe finds nothing in kubectl: ${colorScheme}, ${width} px`, async (t) => {
    const reader = await open(t, { colorScheme, viewport: { width, height: 3600 } });
    const { page } = reader;
    const { field, enter } = await openTerminal(reader);
    await enter(
      "kubectl get pods -o wide; kubectl get jobs; kubectl top",
      /the scheduler counts requests/,
    );
    await field.fill("kubectl d");
    await field.press("Tab");
    await reader.button("drain").waitFor();
    await audit(page, "kubectl");
  });
}

test("a file is edited, applied, and outlasts a reload with its unsaved text", async (t) => {
  const reader = await open(t);
  const { page } = reader;
  const { field, enter } = await openTerminal(reader);
  await enter("k run new --image=nginx $do > pod.yaml; ls", /pod.yaml$/);
  await field.fill("vi pod.yaml");
  await field.press("Enter");
  const code = page.locator("sched-file-editor .cm-content");
  await eventually(() => code.evaluate((one) => one.matches(":focus")), true);
  await audit(page, "the terminal's editor");
  await page.keyboard.insertText("# mine\n");

  await page.reload();
  await reader.tool("kubectl");
  await eventually(() => code.innerText(), /^# mine\napiVersion: v1/);
  await code.press("Control+s");
  await eventually(() => field.evaluate((one) => one.matches(":focus")), true);
  await enter("head -1 pod.yaml; k apply -f pod.yaml", /# mine\npod\/new created$/);
  await enter("k explain pod.spec.nodeName", /the scheduler is\s+skipped/);
});
