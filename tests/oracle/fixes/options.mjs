import { parseArgs } from "node:util";

/** The suite, release and seeds that the command line asks for. Each of `suites` has its usual `release` and count of `clusters`. */
export function optionsOf(script, suites) {
  const names = Object.keys(suites);
  const usage = new Error(
    `usage: npm run ${script} -- [--suite ${names.join("|")}] [--release 1.34.3] [--clusters N] [--from SEED] [SEED...]`,
  );
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      suite: { type: "string", default: names[0] },
      release: { type: "string" },
      clusters: { type: "string" },
      from: { type: "string", default: "0" },
    },
  });
  if (!names.includes(values.suite)) throw usage;
  const suite = suites[values.suite];
  const { release, clusters, from } = { ...suite, ...values };
  const seeds = positionals.length
    ? positionals.map(Number)
    : Array.from({ length: Number(clusters) }, (_, index) => Number(from) + index);
  if (seeds.length === 0 || !seeds.every(Number.isInteger)) throw usage;
  return { suite, release, seeds };
}
