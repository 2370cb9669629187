// A trial whose waiting pods are a gang.
import { isDeepStrictEqual } from "node:util";
import { isRunning, keyOf } from "./cluster-copy.mjs";
import { ENV } from "./objects.mjs";
import { Trial } from "./trial.mjs";

export class GangTrial extends Trial {
  async load() {
    const { nodes, groups, owners } = this.stuck;
    await this.begin();
    for (const each of [...nodes, ...groups, ...owners]) await this.create(each);
    await this.settle(() => this.pods.length < owners.length && "pods are yet to be seen", {
      quietMilliseconds: 2000,
    });
  }

  /** The fix asks for copies of a member. Those in its steps lack the env, which the engine never sees. */
  async doByHand(fix) {
    if (!fix.kinds.includes("add-members")) return super.doByHand(fix);
    const [member] = this.stuck.owners;
    for (const { metadata } of fix.steps.flatMap(({ apply }) => apply ?? []))
      await this.create({ ...member, metadata: { ...member.metadata, name: metadata.name } });
  }

  /** Where a fix leaves some members waiting, the scheduler may start others than it names. */
  unfinished({ alsoPlaced, sideEffects }) {
    const running = this.pods.filter(isRunning);
    const waiting = this.pods.filter((pod) => !isRunning(pod));
    const [, count = 0] = /(One|\d+) pods? of the group go/.exec(sideEffects.join()) ?? [];
    const excused = count === "One" ? 1 : Number(count);
    if (waiting.length !== excused) return `${excused} should wait: ${waiting.map(keyOf)}`;
    if (running.length < 1 + alsoPlaced.length) return `only ${running.length} members run`;
    if (!this.pods.every(({ spec }) => isDeepStrictEqual(spec.containers[0].env, ENV)))
      return "a pod has lost its env";
  }
}
