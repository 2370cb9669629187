// The parts that drive real programs, on stand-ins and made-up logs.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { outcome } from "./outcome.mjs";
import { Observer } from "./real/observer.mjs";
import { lanesToPlay, programsOf } from "./real/programs.mjs";

test("a lane is played from a named folder, and one with no programs is named", (t) => {
  const root = mkdtempSync(join(tmpdir(), "programs-"));
  t.after(() => rmSync(root, { recursive: true }));
  const standIns = (folder, version) => {
    const bin = join(root, folder, "bin");
    mkdirSync(bin, { recursive: true });
    for (const program of ["etcd", "kube-apiserver", "kube-scheduler", "kube-controller-manager"])
      writeFileSync(join(bin, program), `#!/bin/sh\necho Kubernetes v${version}`, { mode: 0o755 });
    return bin;
  };
  for (const release of ["1.32.3", "1.33.4", "1.34.3"]) standIns(`kubernetes-${release}`, release);
  process.env.SCHEDSCOPE_CACHE = root;
  process.env.SCHEDSCOPE_PROGRAMS = standIns("mine", "1.36.9");

  const reported = [];
  const lanes = lanesToPlay(undefined, (line) => reported.push(line));
  assert.deepEqual(lanes, ["1.36", "1.34", "1.33", "1.32", "1.32-no-hints"]);
  assert.match(reported.join("\n"), /^Lane 1\.35 is left out: .*SCHEDSCOPE_PROGRAMS$/);
  assert.equal(programsOf("1.36.3").release, "1.36.9");
  assert.throws(() => lanesToPlay("1.36,1.35"), /SCHEDSCOPE_PROGRAMS/);
  assert.throws(() => lanesToPlay("1.31"), /"1.31" is not one of/);
});

const named = (name) => ({ namespace: "default", name });
const member = { pod: named("worker"), podGroup: named("job") };
const TRIAL = { msg: "Attempting to schedule a pod belonging to a pod group", ...member };
const scored = (node) => ({
  msg: "Plugin scored node for pod",
  ...member,
  node,
  plugin: "Fit",
  score: 1,
});

function groupCycle(observer, ...entries) {
  observer.read({ msg: "Attempting to schedule pod group", podGroup: member.podGroup });
  for (const entry of entries) observer.read(entry);
}

test("a group that is retried without end settles once it repeats itself", () => {
  const observer = new Observer();
  const isBusyAfterCycle = () => {
    groupCycle(observer, TRIAL, {
      msg: "Unable to schedule pod; no fit; waiting",
      ...member,
      err: "full",
    });
    return observer.busy;
  };
  observer.startStep();
  assert.deepEqual([1, 2, 3].map(isBusyAfterCycle), [true, true, false]);
  observer.read({ msg: "Add event for node", node: { name: "new" } });
  assert.deepEqual([1, 2].map(isBusyAfterCycle), [true, false]);
  assert.deepEqual(observer.trace, [
    { type: "attempt", pod: "default/worker", message: "full", step: 1 },
  ]);
});

test("a member has the scores of the placement that won", () => {
  const observer = new Observer();
  observer.startStep();
  const bound = { msg: "Successfully bound pod to node", ...member, node: "a" };
  groupCycle(observer, TRIAL, scored("a"), TRIAL, scored("b"), bound);
  assert.deepEqual(outcome(observer.trace, 1), {
    "default/worker": { node: "a", scores: { a: { Fit: 1 } } },
  });
});
