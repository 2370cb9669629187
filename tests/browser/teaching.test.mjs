import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";
import { audit } from "../support/audit.mjs";
import { learnerOn } from "../support/learner.mjs";
import { useBrowser } from "../support/visit.mjs";
import { fixture, OWN } from "../teaching/classroom.mjs";

const newPage = useBrowser();
const folder = mkdtempSync(join(tmpdir(), "schedscope-"));
let server;
before(async () => void (server = await serve(fromRoot("dist/site"))));
after(() => {
  server?.close();
  rmSync(folder, { recursive: true });
});

async function person(t, url, options) {
  const page = await newPage(t, url.startsWith("file:") ? "file:" : server.url, options);
  await page.goto(url);
  return learnerOn(page);
}

async function downloaded({ page }, button) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

const upload = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("[slow] a teacher sets a course, two students hand it in, and it is marked", async (t) => {
  const teacher = await person(t, `${server.url}teach.html`);
  const { page } = teacher;
  await page.getByLabel("Title").fill("Week 1");
  await page.getByLabel("Does a toleration attract a pod?").check();
  await page.getByLabel("Add your own lessons…").setInputFiles(upload("own.yaml", OWN.text));
  await teacher.press("Run the code");
  await teacher.sees("(your own)");
  await teacher.press("Copy link");
  const link = await page.getByLabel("Link to the course").inputValue();
  const offline = await downloaded(teacher, "Download offline page");

  const ana = await person(t, pathToFileURL(offline).href);
  await ana.page.getByRole("link", { name: "Room for more" }).click();
  await ana.predict("Two", "Right.");
  await ana.press("Continue");
  await ana.rewrite("Manifest", (text) => text.replace("replicas: 3", "replicas: 4"));
  await ana.press("Try it");
  await ana.seesAtEnd("Not yet.");
  await ana.menu("big", "Uncordon");
  await ana.seesAtEnd("Solved.");
  await ana.page.getByRole("link", { name: "Week 1" }).click();
  await ana.sees("2 of 3");
  await ana.page.getByLabel("Your name").fill("Ana <b>Müller");
  const file = await downloaded(ana, "Download my work");

  const bo = await person(t, link, { viewport: { width: 320, height: 640 } });
  await bo.page.getByRole("link", { name: "Does a toleration attract" }).click();
  await bo.page.getByRole("group", { name: "Where will train go?" }).getByText("gpu-node").click();
  await bo.seesAtEnd("The answer: node-a.");
  await bo.page.getByRole("link", { name: "Week 1" }).click();
  await bo.press("Copy it as a link");
  await bo.sees("Type your name first.");
  await bo.page.getByLabel("Your name").fill("Bo");
  await bo.press("Copy it as a link");
  const sent = await bo.page.getByLabel("Link to your work").inputValue();
  await audit(bo.page, "a course on a phone");

  await page.reload();
  await page
    .getByLabel("Choose files…")
    .setInputFiles([
      upload("ana.json", readFileSync(file)),
      upload("zoe.json", fixture("hand-in-1.json")),
      upload("cut.json", fixture("hand-in-1.json").slice(0, 200)),
    ]);
  await page.getByLabel("Or paste their links").fill(`> ${sent.replace(/.{60}/g, "$&\n> ")}\nBo`);
  await teacher.press("Add the links");
  await teacher.sees("3 marked, 1 left out.");
  const row = (name) => page.getByRole("row", { name });
  await row(/^Ana <b>Müller 2 of/).waitFor();
  await row(/^Zoë 2 of/).waitFor();
  await teacher.press("Read the code…");
  await teacher.press("Run the code");
  await row(/^Zoë 3 of/).waitFor();
  await teacher.press("Bo");
  await teacher.sees('answered "gpu-node"; the answer is "node-a"');
  await audit(page, "the marks");
  const csv = readFileSync(await downloaded(teacher, "Download CSV"), "utf8");
  assert.match(csv, /\r\nAna <b>Müller,2,\d+,1,1,0,0,2,ana.json,\r\n/);

  // An offline page makes another from itself.
  await ana.page.getByRole("link", { name: "mark the hand-ins" }).click();
  await ana.sees("(your own)");
  await ana.page.getByLabel("Title").fill("Week 2");
  await ana.page.goto(pathToFileURL(await downloaded(ana, "Download offline page")).href);
  await ana.page.getByRole("heading", { level: 1, name: "Week 2" }).waitFor();
});
