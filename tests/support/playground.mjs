// Drives the built site as a reader would: by roles, names and visible text.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";
import { PATIENCE, useBrowser } from "./visit.mjs";

/**
 * Serves the site under a sub-path for one test file. The function that it returns opens a page of
 * it, by its path, and watches it as `useBrowser` does.
 */
export function useSite() {
  const newPage = useBrowser();
  let server;
  before(async () => {
    server = await serve(fromRoot("dist/site"), { base: "/some/sub-path/" });
  });
  after(() => server?.close());

  return async (test, path, options) => {
    const page = await newPage(test, server.url, options);
    await page.goto(server.url + path);
    return page;
  };
}

export function usePlayground() {
  const visit = useSite();
  return async (test, options) => {
    const page = await visit(test, "playground.html", options);
    await page.locator("sched-stage").waitFor();
    return new Reader(page);
  };
}

/** Asks again until the answer equals `expected`, or matches it. */
export async function eventually(ask, expected) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(40)) {
    const actual = await ask();
    try {
      if (expected instanceof RegExp) return assert.match(actual, expected);
      return assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Reader {
  constructor(page) {
    this.page = page;
    this.dialog = page.getByRole("dialog");
    this.panel = page.getByRole("tabpanel");
    this.stage = page.locator("sched-stage, sched-large-view");
    this.timeline = page.getByRole("slider", { name: "Timeline" });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).click();
  }

  /** Selects a pod or a node. A picture that is drawn anew under the pointer can lose a click. */
  select(target) {
    const isSelected = async () => (await target.getAttribute("aria-pressed")) === "true";
    return eventually(async () => (await isSelected()) || target.click(), true);
  }

  /** A queue's box, or `Node NAME`. */
  place(name) {
    return this.stage.getByRole("group", { name, exact: true });
  }

  pod(name) {
    return this.stage.locator(`[data-pod="default/${name}"]`);
  }

  /** All the words that the stage draws. */
  picture() {
    return this.text(this.stage.locator("sched-picture svg"));
  }

  /** From the stage's scene, since the picture groups like nodes and leaves pods out. */
  census() {
    return this.stage.evaluate(({ viewModel: { view } }) => ({
      nodes: view.nodes.length,
      placed: view.pods.filter(({ state, terminating }) => state === "Bound" && !terminating)
        .length,
    }));
  }

  async showQueue() {
    if ((await this.button("Queue").getAttribute("aria-pressed")) !== "true")
      await this.press("Queue");
  }

  podsIn(name) {
    const keys = (chips) => chips.map((chip) => chip.dataset.pod.replace("default/", "")).sort();
    return this.place(name).locator("[data-pod]").evaluateAll(keys);
  }

  async text(locator) {
    const text = await locator.evaluate((element) => element.innerText ?? element.textContent);
    return text.replace(/\s+/g, " ").trim();
  }

  caption() {
    return this.text(this.page.getByRole("region", { name: "Playback" }).getByRole("status"));
  }

  async tab(name) {
    await this.page.getByRole("tab", { name }).click();
    return this.text(this.panel);
  }

  /** Opens one of a tab's views, unless it is open. */
  async view(tab, name) {
    await this.tab(tab);
    const button = this.page.getByLabel("Inspector").getByRole("button", { name, exact: true });
    if ((await button.getAttribute("aria-expanded")) !== "true") await button.click();
    return this.text(this.panel);
  }

  tool(name) {
    return this.view("Tools", name);
  }

  choose(label, option) {
    return this.page.getByLabel(label, { exact: true }).selectOption(option);
  }

  async openExample(title, heading = title) {
    await this.press("Examples");
    await this.dialog.getByRole("button", { name: title }).click();
    await this.page.getByRole("heading", { level: 1, name: heading }).waitFor();
  }

  openEmpty() {
    return this.openExample("An empty cluster", "Your cluster");
  }

  async menu(object, item) {
    await this.press(`Actions for ${object}`);
    await this.page
      .getByRole("menuitem", { name: new RegExp(`^${item}`) })
      .first()
      .click();
  }

  /** Fills in the open form, by its labels. */
  async fill(fields) {
    for (const [label, value] of Object.entries(fields)) {
      const control = this.dialog.getByLabel(label, { exact: true }).last();
      const isChoice = await control.evaluate(({ localName }) => localName === "select");
      await (isChoice ? control.selectOption(value) : control.fill(value));
    }
  }

  /** Submits the open dialog, and goes to the end of what follows. */
  async submit(name) {
    await this.press(name);
    await this.dialog.waitFor({ state: "hidden" });
    await this.toEnd();
  }

  async create(kind, fields) {
    await this.press(`Add a ${kind}`);
    await this.fill(fields);
    await this.submit(`Create ${kind}`);
  }

  async paste(yaml, button = "Add to this cluster") {
    await this.press("YAML");
    await this.dialog.getByRole("textbox").fill(yaml);
    await this.submit(button);
  }

  /** Waits until the engine has accepted an action, and goes to the end of what follows. */
  async acted(label) {
    await this.button(`Undo: ${label}`).waitFor();
    await this.toEnd();
  }

  async toEnd() {
    await this.#drawn();
    await this.seek(await this.timeline.getAttribute("max"));
  }

  async seek(beat) {
    await this.timeline.fill(String(beat));
    await this.#drawn();
  }

  async step(direction = "forward") {
    await this.press(`Step ${direction}`);
    await this.#drawn();
  }

  /** Steps until the sentence matches. */
  async stepTo(sentence) {
    do {
      assert.equal(await this.button("Step forward").isEnabled(), true, `never said ${sentence}`);
      await this.step();
    } while (!sentence.test(await this.caption()));
  }

  #drawn() {
    return this.page.locator("main:not([data-behind])").waitFor();
  }
}
