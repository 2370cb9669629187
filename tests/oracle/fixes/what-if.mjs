// Checks drain and capacity answers on a real control plane. See docs/why-pending.md.
import { LiveCluster } from "./live-cluster.mjs";
import { optionsOf } from "./options.mjs";
import { WhatIfTrial } from "./what-if-trial.mjs";

const { release, seeds } = optionsOf("oracle:what-if", {
  pods: { release: "1.34.3", clusters: 20 },
});
const live = await LiveCluster.start(release);
const tally = {};
const count = (what, amount = 1) => (tally[what] = (tally[what] ?? 0) + amount);
let hasFailed = false;

for (const seed of seeds) {
  for (const question of ["drain", "capacity"]) {
    const trial = new WhatIfTrial(live, seed);
    const { verdict, ours, real, story } = await trial
      .load()
      .then(() => trial[question]())
      .catch((error) => ({ verdict: "not played", real: error.message }));
    await trial.end();
    console.log(`${seed}: ${question}: ${verdict}`);
    count(`${question}: ${verdict}`);
    if (verdict === "differ" || verdict === "not played") {
      hasFailed = true;
      console.log({ ours, real, story });
    } else if (question === "drain") {
      for (const outcome of real) count(`pods: ${outcome.split(" ")[1]}`);
    } else {
      count("copies", real?.copies ?? 0);
    }
  }
}
await live.stop();
console.table(Object.fromEntries(Object.entries(tally).sort()));
process.exit(hasFailed ? 1 : 0);
