// The package as a user gets it: packed, and installed in a project outside the checkout.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { build, createServer, preview } from "vite";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";
import { eventually } from "../support/playground.mjs";
import { useBrowser } from "../support/visit.mjs";

const project = realpathSync(mkdtempSync(join(tmpdir(), "schedscope-")));
const newPage = useBrowser();
after(() => rmSync(project, { recursive: true }));

async function output(program, args, options) {
  const { stdout, stderr } = await promisify(execFile)(program, args, { cwd: project, ...options });
  return stdout || stderr;
}

// Without its scripts, since `prepack` would rebuild `dist` under the other tests.
const packing = ["pack", "--json", "--ignore-scripts", "--pack-destination", project];
const [tarball] = JSON.parse(await output("npm", packing, { cwd: fromRoot() }));
writeFileSync(join(project, "package.json"), '{"private": true, "type": "module"}');
await output("npm", ["install", "--offline", "--no-audit", `./${tarball.filename}`]);
cpSync(fromRoot("tests/package/vite-app"), project, { recursive: true });
cpSync(fromRoot("examples/cordon.yaml"), join(project, "cordon.yaml"));

test("the tarball holds what is built for users, with the licences of what is bundled", () => {
  const places = new Set(tarball.files.map(({ path }) => path.split("/").slice(0, 2).join("/")));
  const built = ["catalogue", "embed", "lib", "schema", "site", "types"].map(
    (folder) => `dist/${folder}`,
  );
  assert.deepEqual(places, new Set(["LICENSE", "README.md", "package.json", ...built]));
  const ofSite = tarball.files.map(({ path }) => path).filter((path) => path.includes("/site/"));
  assert.deepEqual(ofSite, ["dist/site/schedscope-classroom.html"]);
  const installed = (path) => readFileSync(join(project, "node_modules/schedscope", path), "utf8");
  for (const name of ["js-yaml", "nlohmann-json", "emscripten"]) {
    assert.ok(installed("dist/lib/licenses.txt").includes(`== ${name} ==`), name);
  }
  assert.match(installed("dist/embed/licenses.txt"), /== lit-html ==\s+BSD/);
});

test("the command and the library run, and the element can be imported, in Node", async () => {
  const printed = await output("node_modules/.bin/schedscope", ["run", "cordon.yaml", "--json"]);
  assert.equal(JSON.parse(printed).pods["default/train"].node, "node-c");
  const program = `
    import { readFileSync } from "node:fs";
    import { runScenario } from "schedscope";
    import { SchedScope } from "schedscope/element";
    const { pods } = await runScenario(readFileSync("cordon.yaml"));
    const schema = readFileSync(new URL(import.meta.resolve("schedscope/schema/scenario.json")));
    console.log(pods["default/train"].node, typeof SchedScope, JSON.parse(schema).type);`;
  const said = await output(process.execPath, ["--input-type=module", "--eval", program]);
  assert.equal(said, "node-c function object\n");
});

test("the application type-checks with no types but the package's", async () => {
  const flags = ["--strict", "--noEmit", "--target", "es2022", "--module", "preserve"];
  const tsc = output(fromRoot("node_modules/.bin/tsc"), [
    ...flags,
    "--skipDefaultLibCheck",
    "main.ts",
  ]);
  assert.equal(await tsc.catch(({ stdout }) => stdout), "");
});

const settings = { root: project, base: "/app/", configFile: false, logLevel: "error" };
const loopback = { host: "127.0.0.1", port: 0 };
const VITE = {
  "development server": async () =>
    (await createServer({ ...settings, server: loopback })).listen(),
  build: () => build(settings).then(() => preview({ ...settings, preview: loopback })),
};

for (const [mode, start] of Object.entries(VITE)) {
  test(`the library and the element work in Vite's ${mode}`, async (t) => {
    const server = await start();
    const [url] = server.resolvedUrls.local;
    const page = await newPage(t, url);
    t.after(() => server.close());
    await page.goto(url);
    await eventually(() => page.locator("body > output").innerText(), "alder alder");
    await page.getByRole("group", { name: "Node alder" }).locator("[data-pod]").waitFor();
  });
}

test("the library finds its engine from where Vite 7 and earlier put the script", async (t) => {
  const moved = "node_modules/.vite/deps/schedscope.js";
  cpSync(join(project, "node_modules/schedscope/dist/lib/browser.js"), join(project, moved));
  writeFileSync(join(project, "empty.html"), '<!doctype html><link rel="icon" href="data:,">');
  const server = await serve(project);
  t.after(server.close);
  const page = await newPage(t, server.url);
  await page.goto(`${server.url}empty.html`);
  const run = async ([url, text]) => (await (await import(url)).runScenario(text)).pods;
  const pods = await page.evaluate(run, [
    server.url + moved,
    readFileSync(join(project, "cordon.yaml"), "utf8"),
  ]);
  assert.equal(pods["default/train"].node, "node-c");
});

test("`prepare` builds nothing when npm installs a checkout's own packages", async () => {
  const env = { ...process.env, npm_config_local_prefix: fromRoot() };
  assert.equal(await output(process.execPath, [fromRoot("web/build/prepare.mjs")], { env }), "");
});
