// A reader on the lessons page, with the few moves that a lesson adds.
import { eventually, Reader } from "./playground.mjs";

export function learnerOn(page) {
  const reader = new Reader(page);
  const sees = (text) => page.getByText(text).first().waitFor();
  /** Skips whatever is playing, until the text is there. */
  const seesAtEnd = (text) =>
    eventually(async () => {
      await reader.button("Skip to the result").evaluateAll((found) => found[0]?.click());
      return page.getByText(text).first().isVisible();
    }, true);
  return Object.assign(reader, {
    sees,
    seesAtEnd,
    async predict(answer, outcome) {
      await reader.press(answer);
      await seesAtEnd(outcome);
    },
    /** Types over the editor's text, once CodeMirror has taken it over. */
    async rewrite(label, change) {
      const editor = page.locator(`sched-code[label="${label}"]`);
      await editor.scrollIntoViewIfNeeded();
      await editor.locator(".cm-content").click();
      const text = await editor.evaluate(({ value }) => value);
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.insertText(change(text));
    },
    async goToPart(title) {
      await page.getByRole("navigation", { name: "Parts" }).getByText(title).first().click();
    },
  });
}
