import type { Manifest } from "../../../engine/scenario.ts";
import type { Moment } from "../cluster.ts";
import { CHOOSERS, EVERYWHERE, TIMEOUT, type Call, type Command } from "../command.ts";
import { fail, Failure } from "../failure.ts";
import { at, list, nameOf, show, text } from "../json.ts";
import { compilePath } from "../jsonpath/paths.ts";
import { fullName, kindOf } from "../kinds.ts";
import { find, refuseMissing, refuseUnchosen } from "../targets.ts";

/** Is given the object as it is now, if it still exists. */
type Test = (object: Manifest | undefined) => boolean;

export const wait: Command = {
  name: "wait",
  summary: "Wait, in simulated time, until objects meet a condition",
  examples: [
    "--for=condition=Ready pod/web",
    "--for=jsonpath='{.status.phase}'=Running pods -l app=web --timeout=5m",
    "--for=delete pod/web",
  ],
  flags: [
    "--for=condition=|jsonpath=|create|delete",
    TIMEOUT,
    ...CHOOSERS,
    "--field-selector=FIELDS",
    EVERYWHERE,
  ],
  takes: "any",
  readsOnly: true,
  watches: () => true,
  async run(call) {
    const { flags, cluster } = call;
    const goal = flags.text("for") ?? "";
    const meets = testFor(goal);
    const timeout = flags.duration("timeout") ?? 30_000;
    const look = (moment?: Moment) => find(call, flags.args, moment);
    const first = await look();
    refuseUnchosen(call, first);
    cluster.skipToEnd();
    if (goal === "create") {
      const exist = async (moment: Moment) => {
        const { missing, objects } = await look(moment);
        return missing.length === 0 && objects.length > 0;
      };
      if (!(await waitUntil(call, timeout, exist))) fail("timed out waiting for the condition");
    }
    const found = goal === "delete" ? first : await look();
    if (goal !== "delete") refuseMissing(call, found);
    if (goal !== "delete" && found.objects.length === 0) fail("no matching resources found");
    const unmet = async (moment: Moment) => {
      const now = new Map(
        (await look(moment)).objects.map((one) => [at(one, "metadata.uid"), one]),
      );
      return found.objects.filter((one) => !meets(now.get(at(one, "metadata.uid"))));
    };
    await waitUntil(call, timeout, async (moment) => (await unmet(moment)).length === 0);
    const late = await unmet(cluster);
    for (const object of found.objects)
      if (!late.includes(object)) call.print(`${fullName(object)} condition met`);
    const errors = late.map(
      (one) =>
        `timed out waiting for the condition on ${kindOf(call.kinds, one)?.plural}/${nameOf(one)}`,
    );
    if (late.length) throw new Failure((late.length > 1 ? "" : "error: ") + errors.join("\n"));
  },
};

/** Lets the time pass only if that helps, so that a timeout changes nothing. */
export async function waitUntil(
  call: Call,
  milliseconds: number,
  holds: (moment: Moment) => Promise<boolean>,
): Promise<boolean> {
  const { cluster } = call;
  if (await holds(cluster)) return true;
  const step = { wait: `${milliseconds}ms` };
  await cluster.readyToAct();
  if (!milliseconds || !(await cluster.after(step, holds))) return false;
  await call.act(`Wait ${call.flags.text("timeout") ?? "30s"}`, [step]);
  cluster.skipToEnd();
  return true;
}

function testFor(goal: string): Test {
  if (goal === "create" || goal === "delete") return (object) => !object === (goal === "delete");
  const [, type, status = "true"] = /^condition=([^=]*)(?:=(.*))?$/.exec(goal.toLowerCase()) ?? [];
  if (type !== undefined) {
    return (object) =>
      list(object, "status.conditions").some(
        (one) =>
          text(one, "type").toLowerCase() === type && text(one, "status").toLowerCase() === status,
      );
  }
  const [, path, wanted] =
    /^jsonpath=((?:==|!=|[^=])*)(?:=(.*))?$/.exec(goal) ??
    fail(
      `unrecognized condition: "${goal}"`,
      "Write --for=condition=Ready, or see kubectl wait --help.",
    );
  const valuesOf = compilePath(path);
  return (object) => {
    const found = valuesOf(object ?? null);
    if (found.length > 1) fail("given jsonpath expression matches more than one value");
    return (
      found.length > 0 &&
      (wanted === undefined || show(found[0]) === wanted.replace(/^['"]|['"]$/g, ""))
    );
  };
}
