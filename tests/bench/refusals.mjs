// How soon input past each limit is refused: `node tests/bench/refusals.mjs [WORD...]`.
// Words choose among the cases. Needs `npm run build`.
import { dump } from "js-yaml";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { many, node, pod, REFUSALS } from "../contract/past-limits.mjs";
import { CLI } from "../contract/schedscope.mjs";
import { measureCommand } from "./command-usage.mjs";

const LIBRARY = fromRoot("tests/bench/library-run.mjs");
const secret = (name) => ({ apiVersion: "v1", kind: "Secret", metadata: { name } });
const scenario = (cluster, more) => ({
  ...{ apiVersion: "schedscope/v1", kind: "Scenario" },
  ...more,
  cluster: Array.isArray(cluster) ? cluster : cluster(),
});
const written = (make) => ({ json: () => JSON.stringify(make()), yaml: () => yamlOf(make()) });
const withControls = (controls) => written(() => scenario([node("a")], { controls }));
const CPU = { kind: "Node", name: "a", path: "status.allocatable.cpu" };
const control = (index, more) => ({ label: `c${index}`, bind: CPU, choice: [4, 8], ...more });
const aliases = many(
  9,
  (level) => `a${level + 1}: &a${level + 1} [${many(9, () => `*a${level}`)}]`,
);
const millionAndOne = (text) => many(1_000_001, (i) => text.replace("NAME", `s${i}`)).join("");

/** What each is refused with, and its text by format. */
const CASES = {
  "501 MB": [/500 MB/, { json: () => Buffer.alloc(501e6, " ") }],
  "an object of 21 MB": [
    /20 MB/,
    written(() => ({
      ...secret("a"),
      data: Object.fromEntries(many(21_000, (i) => [`k${i}`, "x".repeat(1000)])),
    })),
  ],
  "1,000,001 items": [
    /1,000,000 objects/,
    written(() => scenario(many(1_000_001, (i) => secret(`s${i}`)))),
  ],
  "1,000,001 documents": [
    /1,000,000 objects/,
    {
      json: () => millionAndOne(`${JSON.stringify(secret("NAME"))}\n`),
      yaml: () => millionAndOne(`---\n${dump(secret("NAME"))}`),
    },
  ],
  "aliases that multiply": [/50 MB/, { yaml: () => ["a0: &a0 x", ...aliases].join("\n") }],
  "21 controls": [/\b20\b/, withControls(many(21, control))],
  "51 options": [/\b50\b/, withControls([control(0, { choice: many(51, (i) => i + 1) })])],
  "51 fields": [/\b50\b/, withControls([control(0, { bind: many(51, () => CPU) })])],
  "51 extended resources": [
    /\b50\b/,
    written(() => {
      const greedy = pod("p", {});
      greedy.spec.containers[0].resources.limits = Object.fromEntries(
        many(51, (i) => [`a.io/r${i}`, 1]),
      );
      return greedy;
    }),
  ],
  "65 plugins": [
    /\b64\b/,
    written(() =>
      scenario([], {
        plugins: many(65, (i) => ({ name: `P${i}`, reserve: { status: "Pending" } })),
      }),
    ),
  ],
  ...Object.fromEntries(
    Object.entries(REFUSALS).map(([name, [message, cluster, steps = []]]) => [
      name,
      [message, written(() => scenario(cluster, { steps }))],
    ]),
  ),
};

const words = process.argv.slice(2);
const chosen = Object.entries(CASES).filter(
  ([name]) => words.length === 0 || words.some((word) => name.includes(word)),
);
if (chosen.length === 0) throw new Error(`name some of: ${Object.keys(CASES).join("; ")}`);
const folder = mkdtempSync(join(tmpdir(), "schedscope-bench-"));
try {
  console.log("Seconds until the refusal, starting Node included; in brackets, of CPU time.");
  console.table(
    chosen.flatMap(([name, [message, texts]]) =>
      Object.entries(texts).map(([format, make]) => ({
        name,
        format,
        ...measure(make(), message),
      })),
    ),
  );
} finally {
  rmSync(folder, { recursive: true });
}

function measure(text, message) {
  const file = join(folder, "input");
  writeFileSync(file, text);
  const time = (args, program, input) => {
    const { seconds, cpuSeconds, errors } = measureCommand(args, program, { input, exitsWith: 2 });
    if (!message.test(errors)) throw new Error(`refused for another cause: ${errors}`);
    return `${seconds.toFixed(1)} (${cpuSeconds.toFixed(1)})`;
  };
  return {
    MB: Math.round(text.length / 1e6),
    file: time(["run", file], CLI),
    "standard input": time(["run", "-"], CLI, text),
    library: time([file], LIBRARY),
  };
}

/** The objects of a large cluster differ only in name, so one is written for all. */
function yamlOf(value) {
  const { cluster, ...rest } = value;
  if (!(cluster?.length > 10_000)) return dump(value, { noRefs: true });
  const item = dump([{ ...cluster[0], metadata: { name: "NAME" } }]);
  const items = cluster.map(({ metadata }) => item.replace("NAME", metadata.name));
  return `${dump(rest)}cluster:\n${items.join("")}`;
}
