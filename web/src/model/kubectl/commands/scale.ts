import { isNodeGroup } from "../../actions/node-group-forms.ts";
import { CHOOSERS, PREVIEW, TIMEOUT, type Command } from "../command.ts";
import { fail, noSuchSubresource } from "../failure.ts";
import { targetOf, text } from "../json.ts";
import { kindOf, serverName } from "../kinds.ts";
import { find, findToChange, inBrief } from "../targets.ts";

const SCALABLE = ["deployments", "replicasets", "statefulsets", "replicationcontrollers"];

export const scale: Command = {
  name: "scale",
  summary: "Set the number of a workload's replicas, or a node group's size",
  examples: ["deployment web --replicas=5"],
  flags: ["--replicas=N", "--current-replicas=N", TIMEOUT, ...CHOOSERS, ...PREVIEW],
  takes: [...SCALABLE, "nodegroups"],
  async run(call) {
    const { flags } = call;
    const replicas = Number(flags.required("replicas"));
    if (replicas < 0) {
      fail("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0");
    }
    const [absent] = (await find(call, flags.args)).missing;
    if (absent)
      fail(`no objects passed to scale ${serverName(absent.kind, absent.name ?? "")} not found`);
    const objects = await findToChange(call, flags.args);
    const updates = await Promise.all(
      objects.map(async (object) => {
        const isGroup = isNodeGroup(object);
        if (!isGroup && !kindOf(call.kinds, object)?.subresources.includes("scale"))
          throw noSuchSubresource();
        const present = Number(text(object, isGroup ? "status.size" : "spec.replicas", "1"));
        const expected = flags.integer("current-replicas") ?? present;
        if (expected !== present) fail(`Expected replicas to be ${expected}, was ${present}`);
        if (!isGroup)
          return call.cluster.stepsFor(object, { type: "merge", patch: { spec: { replicas } } });
        const patch = { ...targetOf(object), merge: { spec: { size: replicas } } };
        return present === replicas ? [] : [{ patch }];
      }),
    );
    await call.act(`Scale ${inBrief(objects)} to ${replicas}`, updates.flat());
    for (const object of objects) call.report(object, "scaled");
  },
};
