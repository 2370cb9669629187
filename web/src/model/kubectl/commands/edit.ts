import type { Manifest } from "../../../engine/scenario.ts";
import { EVERYWHERE, FILENAME, SELECTOR, type Call, type Command } from "../command.ts";
import { fail, Failure, howToRemake, Immutable } from "../failure.ts";
import { nameOf } from "../json.ts";
import { fullName, identityOf, serverName } from "../kinds.ts";
import { parseManifests } from "../manifests.ts";
import { listOf, toJson, toYaml } from "../print/objects.ts";
import { find, inBrief, refuseMissing } from "../targets.ts";
import { replacementSteps } from "./replace.ts";

const HEADER = [
  "Please edit the object below. Lines beginning with a '#' will be ignored,",
  "and an empty file will abort the edit. If an error occurs while saving this file will be",
  "reopened with the relevant failures.",
  "",
];
/** An editor that is a script may change the file every time. */
const MOST_TRIES = 50;

class Renamed extends Failure {}

export const edit: Command = {
  name: "edit",
  summary: "Change objects in the editor",
  examples: ["deployment web", "node/node-a"],
  flags: [SELECTOR, EVERYWHERE, FILENAME, "-o, --output=yaml|json"],
  takes: "any",
  async run(call) {
    const { home, flags, warn } = call;
    const found = await find(call, flags.args);
    refuseMissing(call, found);
    const { objects } = found;
    if (objects.length === 0) fail("edit cancelled, no objects found");
    if (objects.some(({ kind }) => kind === "Event")) fail("events cannot be changed in this page");
    const format = flags.text("output") ?? "yaml";
    if (format !== "yaml" && format !== "json")
      fail(`invalid output format ${format}, only yaml|json supported`);
    const path = unusedPath(call, format);
    const whole = objects.length > 1 ? listOf(objects) : objects[0];
    const original = format === "yaml" ? toYaml(whole) : toJson(whole);
    const subject = serverName(await call.cluster.kindOf(objects[0]), nameOf(objects[0]));
    const giveUp = (reason: string, note?: string) => {
      warn(`A copy of your changes has been stored to "${path}"`);
      fail(reason, note);
    };

    let [body, refusal]: [string, Failure?] = [original];
    for (let tries = 1; ; tries++) {
      const comments = [...(format === "yaml" ? HEADER : []), ...complaint(subject, refusal)];
      home.write(path, comments.map((line) => `${`# ${line}`.trimEnd()}\n`).join("") + body);
      await call.editFile(path);
      const edited = (home.read(path) ?? "").replace(/^(#.*\n)+/, "");
      if (refusal && (edited === body || tries > MOST_TRIES))
        giveUp("Edit cancelled, no valid changes were saved.", adviceOn(refusal, path));
      body = edited;
      try {
        if (body === original || !(await save(call, objects, path)))
          warn("Edit cancelled, no changes made.");
        return home.remove(path);
      } catch (error) {
        if (error instanceof Renamed) giveUp(error.message);
        refusal = error instanceof Failure ? error : giveUp((error as Error).message);
        warn(`error: ${subject} is invalid`);
      }
    }
  },
};

function unusedPath({ home }: Call, format: string): string {
  for (let number = 1; ; number++) {
    const path = `/tmp/kubectl-edit-${number}.${format}`;
    if (home.read(path) === undefined) return path;
  }
}

/** The lines above the text when the editor opens again. */
function complaint(subject: string, refusal?: Failure): string[] {
  if (!refusal) return [];
  const reasons = [refusal.reason, ...(refusal.note ? [refusal.note] : [])];
  return [`${subject} was not valid:`, ...reasons.flatMap((one) => `* ${one}`.split("\n")), ""];
}

function adviceOn(refusal: Failure, path: string): string {
  return refusal instanceof Immutable
    ? howToRemake(path)
    : `${refusal.reason}\nFix it with vi ${path}, and then use kubectl replace -f.`;
}

/** Tells whether anything has changed. */
async function save(call: Call, objects: Manifest[], path: string): Promise<boolean> {
  const manifests = await parseManifests(call, path, call.home.read(path) ?? "");
  if (manifests.length === 0) fail("the file is empty");
  const byIdentity = new Map(objects.map((one) => [identityOf(call.kinds, one), one]));
  const updates = await Promise.all(
    manifests.map((manifest) => {
      const object = byIdentity.get(identityOf(call.kinds, manifest));
      if (!object) throw new Renamed("At least one of apiVersion, kind and name was changed");
      return replacementSteps(call, object, manifest);
    }),
  );
  if (updates.flat().length === 0) return false;
  // The page may have played on while the editor was open.
  call.cluster.catchUp();
  await call.cluster.readyToAct();
  await call.act(`Edit ${inBrief(objects)}`, updates.flat());
  for (const [index, manifest] of manifests.entries())
    call.print(`${fullName(manifest)} ${updates[index].length ? "edited" : "skipped"}`);
  return true;
}
