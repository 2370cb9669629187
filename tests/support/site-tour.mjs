import { eventually } from "./playground.mjs";

/** Uses each part of the playground that is loaded only on demand, and both of its Workers. */
export async function useLazyParts(reader) {
  const { page } = reader;
  await reader.paste(
    "{apiVersion: v1, kind: Node, metadata: {name: pasted}, status: {capacity: {cpu: 1}}}",
  );
  await reader.place("Node pasted").waitFor();

  await reader.tool("kubectl");
  await page.getByRole("textbox", { name: "kubectl command" }).fill("kubectl get nodes");
  await page.keyboard.press("Enter");
  await eventually(
    () => page.getByRole("region", { name: "kubectl output" }).innerText(),
    /pasted/,
  );

  await reader.tool("Plugin");
  await reader.panel.locator(".cm-content").waitFor();

  await reader.press("Compare");
  await eventually(() => reader.text(reader.dialog.getByRole("status")), /same place|differen/);
  await page.keyboard.press("Escape");

  await reader.press("Share");
  await reader.button("Copy link").waitFor();
  await page.keyboard.press("Escape");
}
