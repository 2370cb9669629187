// Retakes the manual's pictures from the site that `npm run build` wrote.
// With `--stills`, only the SVG files, which need no browser.
import { writeFile } from "node:fs/promises";
import { launchBrowser } from "../../tests/support/browser.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";
import { rendered, STILLS } from "./stills.mjs";

for (const [file, options] of Object.entries(STILLS)) {
  await writeFile(fromRoot("docs/images", file), await rendered(options));
}
if (process.argv.includes("--stills")) process.exit();

const server = await serve(fromRoot("dist/site"));
const browser = await launchBrowser();
try {
  const sharp = { deviceScaleFactor: 1.5, reducedMotion: "reduce" };
  const playground = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...sharp });
  await playground.goto(`${server.url}playground.html`);
  await playground.getByLabel("Step by").selectOption("event");
  await playground.keyboard.press("ArrowRight");
  await playground.locator("sched-picture").getByText("Woken.").waitFor();
  await playground.screenshot({ path: fromRoot("docs/images/playground.png") });
  await playground.close();

  const page = await browser.newPage({ viewport: { width: 1320, height: 960 } });
  await page.goto(`${server.url}playground.html`);
  await page.getByRole("button", { name: "Compare" }).click();
  await page.getByRole("button", { name: "Open an example in which hints matter" }).click();
  await page.getByText("First difference, in").waitFor();
  await page.getByRole("dialog").screenshot({ path: fromRoot("docs/images/compare.png") });

  const large = await browser.newPage({ viewport: { width: 1320, height: 1100 } });
  await large.goto(`${server.url}playground.html#large`);
  await large.getByText("Finished.").waitFor({ timeout: 600_000 });
  await large.screenshot({ path: fromRoot("docs/images/large-cluster.png") });
  await large.close();

  const gallery = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...sharp });
  await gallery.goto(`${server.url}gallery.html#overhead`);
  const exhibit = gallery.locator("#overhead sched-exhibit");
  await exhibit.getByRole("slider").waitFor();
  await exhibit.getByRole("link", { name: "Open in playground" }).waitFor();
  await exhibit.locator("[data-schedscope=node-b]").hover();
  await exhibit.locator("details").evaluate((offer) => (offer.hidden = true));
  await exhibit.screenshot({ path: fromRoot("docs/images/embed.png") });
} finally {
  await browser.close();
  await server.close();
}
