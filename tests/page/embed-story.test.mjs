import assert from "node:assert/strict";
import { test } from "node:test";
import { Story } from "../../web/src/apps/embed/story.ts";

function newStory() {
  const stop = new AbortController();
  const start = { signal: stop.signal, sources: { setup: [] }, settings: {} };
  return { stop, story: new Story(start, () => undefined) };
}

test("a figure that is closed while it opens does not ask for consent", async () => {
  const { stop, story } = newStory();
  stop.abort();
  await assert.rejects(story.open({ content: { cluster: [] } }, true), { name: "AbortError" });
});

test("a figure whose code is declined offers to show it again", async () => {
  const { story } = newStory();
  story.store.consent.ask = async () => false;
  const content = { cluster: [], plugins: [{ name: "Mine", code: "export default {}" }] };
  await assert.rejects(story.open({ content }, true), { name: "NotAllowedError" });
});
