import { parseArgs } from "node:util";

/** The release and the seeds that the command line asks for. */
export function optionsOf(script, usualClusters) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      release: { type: "string", default: "1.34.3" },
      clusters: { type: "string", default: String(usualClusters) },
      from: { type: "string", default: "0" },
    },
  });
  const seeds = positionals.length
    ? positionals.map(Number)
    : Array.from({ length: Number(values.clusters) }, (_, index) => Number(values.from) + index);
  if (seeds.length === 0 || !seeds.every(Number.isInteger))
    throw new Error(
      `usage: npm run ${script} -- [--release 1.34.3] [--clusters N] [--from SEED] [SEED...]`,
    );
  return { release: values.release, seeds };
}
