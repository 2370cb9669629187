import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { describeStep } from "../../web/src/model/actions/commands.ts";
import { readInput } from "../../web/src/input/read.ts";

const AWKWARD = [
  "it's",
  "a b",
  "$(echo x)",
  "`echo x`",
  "a;b",
  "*",
  "~",
  "=x",
  "\\",
  '"',
  "",
  "a\nEOF\nb",
];

/** Runs a command with a kubectl that only reports its arguments and input. */
function received(command) {
  const fake = `kubectl() { printf '%s\\0' "$@"; cat; }`;
  const words = execFileSync("sh", ["-c", `${fake}\n${command}`], { input: "" })
    .toString()
    .split("\0");
  return { input: words.pop(), words };
}

test("a shell passes on any text as it was typed", () => {
  for (const text of AWKWARD) {
    const merge = { metadata: { labels: { key: text } } };
    const { command } = describeStep({ patch: { kind: "Node", name: text, merge } });
    assert.deepEqual(received(command).words, [
      "label",
      "node",
      text,
      `key=${text}`,
      "--overwrite",
    ]);
  }
});

test("kubectl reads an applied object back unchanged", () => {
  const lookalikes = ["yes", "n", "on", "1e3", "0o17", "1_000", "010", ".5", "null", "2001-01-01"];
  const data = Object.fromEntries([...AWKWARD, ...lookalikes].map((text) => [text, text]));
  const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "EOF" }, data };
  const { input } = received(describeStep({ apply: object }).command);
  assert.deepEqual(JSON.parse(JSON.stringify(readInput([{ content: input }]).scenario.cluster)), [
    object,
  ]);
});

test("a patch is shown as the command that people use for it", () => {
  const commandFor = (kind, merge) =>
    describeStep({
      patch: { kind, name: "a", namespace: kind === "Node" ? undefined : "shop", merge },
    }).command;
  assert.equal(commandFor("Node", { spec: { unschedulable: null } }), "kubectl uncordon a");
  assert.equal(
    commandFor("Pod", { metadata: { labels: { x: null } } }),
    "kubectl label pod a -n shop x- --overwrite",
  );
  assert.equal(
    commandFor("Deployment", { spec: { replicas: 0 } }),
    "kubectl scale deployment a -n shop --replicas=0",
  );
  assert.equal(
    commandFor("Pod", { status: { phase: "Failed" } }),
    `kubectl patch pod a -n shop --subresource=status --type=merge -p '{"status":{"phase":"Failed"}}'`,
  );
});
