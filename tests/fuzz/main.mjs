// `npm run fuzz [-- TARGET ...] [--seconds N]`. See docs/development.md.
import { mkdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { buildCpp } from "../../wasm/toolchain/cmake.mjs";
import { progress, run, runScript, SetupError } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { ensureToolchain } from "../../wasm/toolchain/toolchain.mjs";
import { casesOf, TARGETS } from "./seeds.mjs";

await runScript(async () => {
  const { values, positionals } = parseArgs({
    options: { seconds: { type: "string", default: "600" }, "no-build": { type: "boolean" } },
    allowPositionals: true,
  });
  const known = Object.keys(TARGETS);
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) throw new SetupError(`"${unknown}" is no target; use ${known.join(", ")}.`);
  if (!values["no-build"]) await buildCpp(await ensureToolchain(), "fuzz", "fuzzer");
  for (const name of positionals.length > 0 ? positionals : known) await fuzz(name, values.seconds);
});

async function fuzz(name, seconds) {
  const { seeds, dictionary, longest } = TARGETS[name]();
  const folder = fromRoot("build/corpus", name);
  mkdirSync(folder, { recursive: true });
  [...new Set([...casesOf(name), ...seeds])]
    .filter((seed) => seed.length <= longest)
    .forEach((seed, index) => writeFileSync(`${folder}/seed-${index}`, seed));
  const entries = [...new Set(dictionary)].filter((word) => word.length < 60).map(dictionaryEntry);
  writeFileSync(`${folder}.dict`, entries.join("\n"));

  progress(`Fuzzing ${name} for ${seconds} s of CPU time`);
  await run(fromRoot("build/fuzz/tests/fuzz/fuzzer"), [
    ...[`--target=${name}`, `--seconds=${seconds}`, `-max_len=${longest}`, `-dict=${folder}.dict`],
    ...[`-artifact_prefix=${folder}-`, "-print_final_stats=1", "-verbosity=0", folder],
  ]);
}

function dictionaryEntry(word) {
  return `"${Buffer.from(word).toString("hex").replace(/../g, "\\x$&")}"`;
}
