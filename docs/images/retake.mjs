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
  for (const [colorScheme, file] of [
    ["light", "playground.png"],
    ["dark", "playground-dark.png"],
  ]) {
    const viewport = { width: 1320, height: 852 };
    const page = await browser.newPage({
      viewport,
      colorScheme,
      deviceScaleFactor: 1.5,
      reducedMotion: "reduce",
    });
    await page.goto(`${server.url}playground.html`);
    await page.getByLabel("Step by").selectOption("event");
    await page.keyboard.press("ArrowRight");
    await page.locator(".signal").waitFor();
    await page.screenshot({ path: fromRoot("docs/images", file) });
    await page.close();
  }
  const page = await browser.newPage({ viewport: { width: 1320, height: 960 } });
  await page.goto(`${server.url}playground.html`);
  await page.getByRole("button", { name: "Compare" }).click();
  await page.getByRole("button", { name: "Open an example in which hints matter" }).click();
  await page.getByText("First difference, in").waitFor();
  await page.getByRole("dialog").screenshot({ path: fromRoot("docs/images/compare.png") });

  const large = await browser.newPage({ viewport: { width: 1320, height: 860 } });
  await large.goto(`${server.url}playground.html#large`);
  await large.getByText("Finished.").waitFor({ timeout: 600_000 });
  await large.screenshot({ path: fromRoot("docs/images/large-cluster.png") });
  await large.close();

  const builder = await browser.newPage({
    viewport: { width: 1320, height: 960 },
    deviceScaleFactor: 1.5,
  });
  await builder.goto(`${server.url}embed.html`);
  const figure = builder.locator("sched-scope");
  await figure.getByRole("button", { name: "Step forward" }).click({ clickCount: 2 });
  await figure.locator(".signal").waitFor();
  await builder.mouse.move(0, 0);
  await figure.screenshot({ path: fromRoot("docs/images/embed.png"), animations: "disabled" });
} finally {
  await browser.close();
  await server.close();
}
