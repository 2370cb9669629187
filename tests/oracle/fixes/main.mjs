// Runs every printed fix of generated stuck clusters on a real control plane. See docs/why-pending.md.
import { GangTrial } from "./gang-trial.mjs";
import { LiveCluster } from "./live-cluster.mjs";
import { optionsOf } from "./options.mjs";
import { stuckCluster } from "./stuck-cluster.mjs";
import { GANG_COUNT, GANG_GATES, stuckGang } from "./stuck-gangs.mjs";
import { Trial } from "./trial.mjs";

const { suite, release, seeds } = optionsOf("oracle:fixes", {
  pods: { release: "1.34.3", clusters: 105, generate: stuckCluster, Trial },
  gangs: {
    release: "1.36.3",
    clusters: GANG_COUNT,
    generate: stuckGang,
    Trial: GangTrial,
    featureGates: GANG_GATES,
  },
});
const live = await LiveCluster.start(release, suite.featureGates);
const tally = {
  clusters: 0,
  "without a fix": 0,
  fixes: 0,
  passed: 0,
  failed: 0,
  deleting: 0,
  "partly by hand": 0,
  "only a wait": 0,
};
const indented = (text) => text.replace(/^/gm, "      ");

for (const seed of seeds) {
  const stuck = suite.generate(seed, release);
  console.log(`${seed}: ${stuck.title}`);
  tally.clusters++;
  // Generated names differ from copy to copy, so each copy is diagnosed anew.
  for (let index = 0, count = 1; index < count; index++) {
    const trial = new suite.Trial(live, stuck);
    let fix;
    try {
      const { status, summary, fixes, lastResorts } = await trial.diagnose();
      if (status === "fits" || status === "unjudged") throw new Error(summary);
      count = fixes.length + lastResorts.length;
      fix = [...fixes, ...lastResorts][index];
      if (count === 0) {
        tally["without a fix"]++;
        console.log(`  no fix: ${summary}`);
      }
      if (!fix) continue;
      tally.fixes++;
      const { byHand, deletes } = await trial.apply(fix);
      tally.passed++;
      tally.deleting += Number(deletes);
      tally["partly by hand"] += Number(byHand);
      tally["only a wait"] += Number(fix.commands.length === 0);
      console.log(`  pass  ${fix.summary}`);
    } catch (error) {
      tally.failed++;
      console.log(
        `  FAIL  ${fix?.summary ?? "before any fix"}\n${indented([error.message, ...(fix?.sideEffects ?? []), ...(fix?.commands ?? [])].join("\n"))}`,
      );
    } finally {
      await trial.end();
    }
  }
}
await live.stop();
console.table(tally);
process.exit(tally.failed > 0 ? 1 : 0);
