import type { Scenario } from "../../engine/scenario.ts";
import type { TimedPosition } from "./view-model.ts";
import type { Run } from "./run.ts";

export interface Cut {
  /** It ends at the place, so that a step added to it acts exactly there. */
  past: Scenario;
  /** What the whole scenario has beyond that: what its last step sets off, or something written. */
  rest: "nothing" | "consequences" | "written";
}

export async function cutAt(run: Run, { beat, clock }: TimedPosition): Promise<Cut> {
  const { scenario } = run;
  const { step, frame } = run.beats[beat];
  const isOver = run.endsStep(beat) && clock >= run.restingTime(beat);
  // Not the frame that is shown, which for a step's last beat is at the end of its wait.
  const cut = isOver ? undefined : await run.query("cut", frame, { time: clock });
  const steps = scenario.steps?.slice(0, step) ?? [];
  const hasLaterSteps = step < (scenario.steps?.length ?? 0);
  if (cut?.wait === undefined) {
    return { past: { ...scenario, steps }, rest: hasLaterSteps ? "written" : "nothing" };
  }
  // A step that is cut short does not reach the end that its expectations are about.
  const isWritten = (...fields: unknown[]) => hasLaterSteps || fields.some(Boolean);
  const splits = cut.moves !== undefined;
  if (step === 0) {
    const { clusterWait, clusterMoves, clusterExpect, ...kept } = scenario;
    return {
      past: { ...kept, steps, clusterWait: cut.wait, ...(splits && { clusterMoves: cut.moves }) },
      rest: isWritten(clusterWait, clusterExpect) ? "written" : "consequences",
    };
  }
  const { wait, moves, expect, ...kept } = steps[step - 1];
  const last = { ...kept, wait: cut.wait, ...(splits && { moves: cut.moves }) };
  return {
    past: { ...scenario, steps: steps.with(-1, last) },
    rest: isWritten(wait, expect) ? "written" : "consequences",
  };
}
