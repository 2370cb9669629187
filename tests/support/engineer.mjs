// Drives the Why Pending page.
/* global ClipboardEvent, DataTransfer, location */
import { readFileSync } from "node:fs";
import { Reader } from "./playground.mjs";

export const file = (name, content) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(content),
});

export class Engineer extends Reader {
  static async arrive(visit, t, options) {
    return new Engineer(await visit(t, "why-pending.html", options));
  }

  paste(text) {
    return this.page.locator("sched-why").evaluate((page, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      page.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  give(...files) {
    return this.page.locator("input[type=file]").setInputFiles(files);
  }

  sees(name) {
    return this.page.getByRole("heading", { name }).first().waitFor();
  }

  /** Chooses an entry of the findings, and returns what is shown for it. */
  async open(name) {
    await this.page
      .getByRole("navigation", { name: "Findings" })
      .getByRole("button", { name })
      .first()
      .click();
    await this.sees(name);
    return this.page.locator("#detail");
  }

  async downloads(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await download.path(), "utf8");
  }

  /** Everything in this browser's address and storage. */
  kept() {
    return this.page.evaluate(() =>
      JSON.stringify([location.href, { ...localStorage }, { ...sessionStorage }]),
    );
  }
}
