// Replays the sessions that record.mjs had with real kubectl, and compares what is printed.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DEPARTURES } from "./departures.mjs";
import { openSession } from "./session.mjs";
import { commandsIn, read, SESSIONS } from "./sessions.mjs";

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
    .replace(/\. Printing more information for debugging[^]*/, "") // The whole object, in Go.
    .replace(/^W\d{4} .*?\] /, "")
    .replace(/(?<=kubectl-edit-)\d+|(?<=pod-template-hash=)\w+/g, "N")
    .replace(/\/tmp\/student|\/home\/student\/.kube\/config/, "KUBECONFIG")
    .replace(/(?<= |^)(\d+m)?\d+s\b(?! ?$(?<=for \d+s))|(?<=\bAGE\b[^]* )\d+m\b/gm, "AGE")
    .replace(/(?<=\bAGE|\bAge|LAST SEEN| ----) +/g, " ")
    .replace(/\d{4}-\d\d-\d\dT[\d:]+Z|\w+, \d\d \w+ 20\d\d [\d:]+/g, "TIME")
    .replace(/[\da-f]{8}-[\da-f-]{27}/g, "UID")
    .replace(/(resource ?version\W+)\d+/gi, "$1N")
    .replace(/^[^]*PRIVATE[^]*$/, (all) => all.replace(/(?<=\S) +/g, " "))
    .replace(/ +$/gm, "")
    .trimEnd();
}

const recordings = SESSIONS.map((one) => ({
  ...one,
  ...JSON.parse(read(`sessions/${one.name}.json`)),
}));
const titleOf = (command) => command.split("\n")[0];

test("each recording is of its session as it stands, and each departure is of a recorded command", () => {
  for (const { name, session } of recordings)
    assert.deepEqual(
      session.map(({ command }) => command),
      commandsIn(read(`sessions/${name}.txt`)),
    );
  const titles = recordings.flatMap(({ session }) =>
    session.map(({ command }) => titleOf(command)),
  );
  assert.deepEqual(
    [...DEPARTURES.keys()].filter((title) => !titles.includes(title)),
    [],
  );
});

for (const { name, session, cluster, hasControllers } of recordings) {
  const settings = { kubernetes: "1.34", ...(!hasControllers && { controllers: [] }) };
  const { run } = await openSession(read(cluster), settings);
  describe(name, () => {
    for (const [index, { command, failed, printed }] of session.entries()) {
      const title = titleOf(command);
      test(`${index + 1}: ${title}`, async () => {
        const ours = await run(command);
        if (DEPARTURES.has(title)) return assert.match(ours.printed, DEPARTURES.get(title));
        assert.equal(steady(ours.printed.split("\n")), steady(printed));
        assert.equal(ours.status !== 0, failed);
      });
    }
  });
}
