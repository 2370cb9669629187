import type { Command } from "../command.ts";
import { fail } from "../failure.ts";
import { noType } from "../targets.ts";

export const explain: Command = {
  name: "explain",
  summary: "Show the fields of a type, and what they mean for scheduling",
  examples: ["pod.spec.tolerations", "deployment.spec.template.spec.affinity --recursive"],
  flags: ["--recursive"],
  takes: "fields",
  readsOnly: true,
  async run(call) {
    const { args } = call.flags;
    if (args.length === 0) fail(noType("explain"));
    if (args.length > 1) fail("We accept only this format: explain RESOURCE");
    // The fields of all kinds are fetched only now.
    (await import("../explain/explain.ts")).explainField(call, args[0]);
  },
};
