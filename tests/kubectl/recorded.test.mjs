// Replays the session that record.mjs had with real kubectl, and compares what is printed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openSession } from "./session.mjs";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const { session } = JSON.parse(read("recording.json"));
const { run } = await openSession(read("cluster.yaml"), { controllers: [] });

/** Where the page knowingly prints something else, and what. */
const DEPARTURES = {
  // Invalid values get the engine's advice instead of a regular expression.
  "kubectl label node a 'x=a b'": /^The Node "a" is invalid: metadata.labels.x: "a b" is not/,
  "kubectl taint node a spot=yes": /^error: invalid taint spec: spot=yes; write KEY=VALUE:EFFECT/,
  "kubectl run Solo --image=nginx": /^The Pod is invalid: metadata.name: "Solo" is not/,
  "kubectl set resources pod web --requests=cpu=2":
    /^The Pod "web" is invalid: spec: Forbidden: pod up/,
  "kubectl drain a --force --grace-period=0 --pod-selector app=web": /is not supported/,
  "kubectl wombat": /^error: kubectl wombat is not supported/,
  // The page keeps no annotation's value that has no bearing on scheduling.
  "kubectl annotate pod web note=other": /'note' already has a value \(\(removed \d+\)\)$/,
  // The engine gives a Job no selector or labels of its own.
  "kubectl describe job report": /^Completions: +3\nCompletion Mode: +NonIndexed$/m,
};

/** Masks times, uids, the values that the page treats as private, and what it does not model. */
function steady(lines) {
  return lines
    .filter((line) => !line.startsWith("Lease:"))
    .join("\n")
    .replace(/(?:owner: ml|fast(?<=MODE: +fast)|sh\n +-c\n +true|For the shop)$/gm, "PRIVATE")
    .replace(/MODE(?=:)|192\.0\.2\.1|10\.0\.0\.50|(?<=KubeletReady +)ready/g, "PRIVATE")
    .replace(/(?:\S+removed-\d+: )?\(removed \d+\)/g, "PRIVATE")
    .replace(/deprecated.daemonset.template.generation: 1/, "<none>")
    .replace(/\n@@ [^]*/, "") // The API server's diff of a pod, in Go's field names.
    .replace(/(?<= |^)\d+s\b(?! ?$(?<=for \d+s))( *)/gm, (age) => "AGE".padEnd(age.length))
    .replace(/\d{4}-\d\d-\d\dT[\d:]+Z|\w+, \d\d \w+ 20\d\d [\d:]+/g, "TIME")
    .replace(/[\da-f]{8}-[\da-f-]{27}/g, "UID")
    .replace(/(resource ?version\W+)\d+/gi, "$1N")
    .replace(/^[^]*PRIVATE[^]*$/, (all) => all.replace(/(?<=\S) +/g, " "))
    .replace(/ +$/gm, "")
    .trimEnd();
}

for (const [index, { command, failed, printed }] of session.entries()) {
  const [title] = command.split("\n");
  test(`${index + 1}: ${title}`, async () => {
    const ours = await run(command);
    if (title in DEPARTURES) return assert.match(ours.printed, DEPARTURES[title]);
    assert.equal(steady(ours.printed.split("\n")), steady(printed));
    assert.equal(ours.failed, failed);
  });
}
