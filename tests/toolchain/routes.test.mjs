// The choice of a toolchain, on machines made of stand-in programs. Nothing is downloaded.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

const CONDA = `prefix=$4; shift 7
mkdir -p "$prefix/conda-meta" "$prefix/bin"
for program in emcmake cmake ctest ninja wasm-opt ccache; do cp "$0" "$prefix/bin/$program"; done
for spec in "$@"; do
  case $spec in *=*) build="\${spec%=*}-\${spec#*=}.0-0";; *) build="$spec-1.0-0";; esac
  touch "$prefix/conda-meta/$build.json"; echo "+conda-forge::$build" >> "$prefix/conda-meta/history"
done`;
const GIT = 'mkdir -p "$5"; printf "#!/bin/sh\\n" > "$5/emsdk"; chmod +x "$5/emsdk"';
const HOST = { cmake: "echo cmake version 3.25.1", make: "", python3: "", git: GIT };

const SET_UP = `
  import { runScript } from "./wasm/toolchain/commands.mjs";
  import { ensureToolchain } from "./wasm/toolchain/toolchain.mjs";
  await runScript(async () => console.log((await ensureToolchain()).route));`;

function machine(context, programs) {
  const home = mkdtempSync(join(tmpdir(), "schedscope-"));
  context.after(() => rmSync(home, { recursive: true }));
  const [bin, cache, log] = ["bin", "cache", "log"].map((name) => join(home, name));
  mkdirSync(bin);
  for (const [name, body] of Object.entries(programs)) {
    const script = `#!/bin/sh\nPATH=/usr/bin:/bin\necho "${name} $*" >> "${log}"\n${body}\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
  const setUp = (env) => {
    writeFileSync(log, "");
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      ["--input-type=module", "-e", SET_UP],
      {
        cwd: fromRoot(),
        env: { PATH: bin, SCHEDSCOPE_CACHE: cache, ...env },
        encoding: "utf8",
      },
    );
    return { status, route: stdout.trim(), stderr, ran: readFileSync(log, "utf8") };
  };
  return { cache, setUp };
}

test("a conda tool comes first, uses conda-forge alone, and installs once", (context) => {
  const { setUp } = machine(context, { ...HOST, mamba: CONDA });
  const first = setUp();
  assert.equal(first.route, "conda");
  assert.match(
    first.ran,
    /--override-channels -c conda-forge emscripten=4\.0\.9 .*\n.* binaryen=121\n.* ccache\n$/,
  );
  assert.equal(setUp().ran, "");
});

test("a prefix that is unfinished, damaged or of other versions is made again", (context) => {
  const { cache, setUp } = machine(context, { micromamba: CONDA });
  const inPrefix = (path) => join(cache, "binaryen", path);
  setUp();
  for (const spoil of [
    () => writeFileSync(inPrefix("conda-meta/history"), ""),
    () => rmSync(inPrefix("bin/wasm-opt")),
    () => {
      writeFileSync(inPrefix("conda-meta/history"), "+conda-forge::binaryen-1210-0\n");
      writeFileSync(inPrefix("conda-meta/binaryen-1210-0.json"), "");
    },
  ]) {
    spoil();
    writeFileSync(inPrefix("stale"), "");
    assert.match(setUp().ran, /^micromamba create .* binaryen=121\n$/);
    assert.equal(existsSync(inPrefix("stale")), false);
  }
});

test("without conda, emsdk is fetched at its pinned version, once", (context) => {
  const { setUp } = machine(context, HOST);
  const { route, ran } = setUp();
  assert.equal(route, "emsdk");
  assert.match(ran, /git clone --depth=1 --branch=4\.0\.9 /);
  assert.doesNotMatch(setUp().ran, /git clone/);
});

test("SCHEDSCOPE_TOOLCHAIN picks the route", (context) => {
  const { setUp } = machine(context, { ...HOST, conda: CONDA });
  assert.equal(setUp({ SCHEDSCOPE_TOOLCHAIN: "emsdk" }).route, "emsdk");
  assert.match(setUp({ SCHEDSCOPE_TOOLCHAIN: "other" }).stderr, /is other; use emsdk, or conda/);
});

test("all that is missing is named in one message", (context) => {
  const { status, stderr } = machine(context, { cmake: "echo cmake version 3.16.3" }).setUp();
  assert.equal(status, 1);
  assert.match(
    stderr,
    /^\nschedscope: The build needs git, python3, CMake 3\.24 or later, ninja or make\..*\n$/,
  );
});

test("a failed download says what to try", (context) => {
  const { status, stderr } = machine(context, { ...HOST, git: "exit 128" }).setUp();
  assert.equal(status, 1);
  assert.match(stderr, /exit status 128.*\n.*put micromamba/);
});
