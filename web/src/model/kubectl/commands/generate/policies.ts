import { filled } from "../../../actions/form.ts";
import { fail } from "../../failure.ts";
import { parseAmounts } from "../../manifests.ts";
import { parseSelector } from "../../selectors.ts";
import { generator, numberOrText } from "./generator.ts";

const namespace = generator({
  name: "create namespace",
  aliases: ["create ns"],
  summary: "Create a Namespace",
  examples: ["shop"],
  flags: [],
  make: (_, name) => ({
    apiVersion: "v1",
    kind: "Namespace",
    metadata: { name },
    spec: {},
    status: {},
  }),
});

const quota = generator({
  name: "create quota",
  aliases: ["create resourcequota"],
  noun: "quota",
  summary: "Create a ResourceQuota",
  examples: ["team --hard=pods=10,requests.cpu=4 -n shop"],
  flags: ["--hard=AMOUNTS", "--scopes=SCOPES"],
  make({ flags, cluster, dryRun }, name) {
    const made = {
      apiVersion: "v1",
      kind: "ResourceQuota",
      metadata: { name },
      spec: filled({ hard: parseAmounts(flags.list("hard")), scopes: flags.list("scopes") }),
      status: {},
    };
    // The server would respell the amounts, and so does kubectl.
    return dryRun === "client" ? cluster.patched(made) : made;
  },
});

const priorityClass = generator({
  name: "create priorityclass",
  aliases: ["create pc"],
  noun: "priorityclass",
  summary: "Create a PriorityClass",
  examples: ["high --value=1000", "patient --value=1000 --preemption-policy=Never"],
  flags: [
    "--value=N",
    "--global-default",
    "--preemption-policy=PreemptLowerPriority|Never",
    "--description=TEXT",
  ],
  make: ({ flags }, name) => ({
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    metadata: { name },
    value: flags.integer("value") ?? 0,
    preemptionPolicy: flags.text("preemption-policy") ?? "PreemptLowerPriority",
    ...(flags.on("global-default") && { globalDefault: true }),
    ...filled({ description: flags.text("description") ?? "" }),
  }),
});

const LIMITS = { "min-available": "minAvailable", "max-unavailable": "maxUnavailable" };

const budget = generator({
  name: "create poddisruptionbudget",
  aliases: ["create pdb"],
  noun: "poddisruptionbudgets",
  summary: "Create a PodDisruptionBudget",
  examples: [
    "web --selector=app=web --min-available=2",
    "web --selector=app=web --max-unavailable=25%",
  ],
  flags: ["--selector=LABELS", "--min-available=COUNT", "--max-unavailable=COUNT"],
  make({ flags }, name) {
    const selector = parseSelector(flags.text("selector") || fail("a selector must be specified"));
    const given = Object.entries(LIMITS).filter(([flag]) => flags.text(flag));
    if (given.length === 0) fail("one of min-available or max-unavailable must be specified");
    if (given.length > 1) fail("min-available and max-unavailable cannot be both specified");
    const [[flag, field]] = given;
    if (!/^\d+%?$/.test(flags.required(flag))) fail(`invalid format specified for ${flag}`);
    return {
      apiVersion: "policy/v1",
      kind: "PodDisruptionBudget",
      metadata: { name },
      spec: { selector, [field]: numberOrText(flags.required(flag)) },
      status: { currentHealthy: 0, desiredHealthy: 0, disruptionsAllowed: 0, expectedPods: 0 },
    };
  },
});

export const CREATE_POLICIES = [namespace, quota, priorityClass, budget];
