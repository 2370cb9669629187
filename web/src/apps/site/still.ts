// What stands for a live figure of the manual until it runs, and in print. The build runs this.
import { readInput } from "../../input/read.ts";
import { accountOf } from "../../views/render/account.ts";
import { svgOfRun } from "../../views/render/svg.ts";

export async function stillsOf(scenario: string): Promise<{ wide: string; narrow: string }> {
  const { run } = await accountOf(readInput([{ content: scenario }]), false);
  return {
    wide: await svgOfRun(run, { bare: true, width: 700 }),
    narrow: await svgOfRun(run, { bare: true, width: 330 }),
  };
}
