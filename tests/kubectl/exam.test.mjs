// A student's session, in order: each line works, or gets one line that says why it cannot.
import assert from "node:assert/strict";
import { test } from "node:test";
import { example } from "../support/store.mjs";
import { openSession } from "./session.mjs";
import { commandsIn, read } from "./sessions.mjs";

const HAS_NO_MEANING = {
  "k top nodes": /scheduler counts requests/,
  "k top pods": /scheduler counts requests/,
  "k get nodes -o json | jq '.items[].spec.taints'": /Use kubectl's -o jsonpath/,
  "k autoscale deploy api --min=2 --max=5": /Use kubectl scale/,
  "k -n kube-system logs kube-scheduler-controlplane": /kubectl events/,
  "k config use-context k8s": /no context exists .* has one cluster/s,
  "ssh node-a": /no machine to log in to/,
  "ls /etc/kubernetes/manifests": /No such file .* simulated/s,
};

/** A real cluster refuses these too: node-b has pods without an owner, the drain takes busy, and web-1 is in `default`. */
const REFUSED = {
  "k drain node-b --ignore-daemonsets": /declare no controller/,
  "k delete po busy --force --grace-period=0": /pods "busy" not found/,
  "k wait --for=condition=Ready pod/web-1": /pods "web-1" not found/,
};

test("every line of an exam student's session works, or says why not", async () => {
  const { run, settle } = await openSession(example("cordon"), { steps: [] });
  settle();
  for (const line of commandsIn(read("exam-commands.txt"))) {
    const { failed, printed, notes } = await run(line, (text) =>
      text.replace("replicas: 3", "replicas: 2"),
    );
    const expected = HAS_NO_MEANING[line] ?? REFUSED[line];
    assert.equal(failed, !!expected, `${line}\n${printed}`);
    if (expected) assert.match(`${printed}\n${notes}`, expected);
    if (line in HAS_NO_MEANING) assert.doesNotMatch(printed, /\n/, line);
    if (!/^(alias|export|vi) | > /.test(line)) assert.notEqual(printed, "", line);
  }
});

test("a look around the machine gets one line that says why there is none", async () => {
  const { run } = await openSession(example("cordon"), { steps: [] });
  for (const line of ["which kubectl", "whoami", "hostname", "date", "env"])
    assert.match((await run(line)).printed, /^\w+: (?!command not found)[^\n]+$/);
});
