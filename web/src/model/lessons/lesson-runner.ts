import { RefusalError } from "../../engine/client.ts";
import type { ExpectationResult } from "../../engine/report.ts";
import type { Expectation, Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import type { Consent } from "../store/consent.ts";
import { Run } from "../store/run.ts";
import type { LessonFile } from "./lesson-file.ts";
import { type Claim, stepsOf } from "./lesson.ts";

export type Failure = Pick<ExpectationResult, "message" | "messageOperands">;

/** Plays a lesson's scenarios out of the learner's sight. */
export class LessonRunner {
  readonly file: LessonFile;
  readonly engine: Transport;
  readonly consent: Consent | undefined;

  constructor(file: LessonFile, engine: Transport, consent?: Consent) {
    this.file = file;
    this.engine = engine;
    this.consent = consent;
  }

  /** Rejects with an `InputError` that points into the lesson, if the engine refuses the scenario. */
  async play<Result>(scenario: Scenario, read: (run: Run) => Result): Promise<Awaited<Result>> {
    const playing = Run.play(this.engine, scenario, { consent: this.consent });
    const run = await this.placing(scenario, playing);
    try {
      return await read(run);
    } finally {
      run.close();
    }
  }

  /** Gives a refusal of `scenario` its place in the lesson. */
  placing<Result>(scenario: Scenario, work: Promise<Result>): Promise<Result> {
    return work.catch((error: unknown) => {
      if (!(error instanceof RefusalError)) throw error;
      throw Object.assign(this.file.place(error, scenario), { cause: error });
    });
  }

  /** For each claim, what differs from it, or nothing if it holds. */
  async differences(scenario: Scenario, claims: Claim[]): Promise<(string | undefined)[]> {
    return (await this.failures(scenario, claims)).map((failure) => failure?.message);
  }

  /** For each claim, its first expectation that fails. The steps after `given` are the learner's. */
  failures(scenario: Scenario, claims: Claim[], given = 0): Promise<(Failure | undefined)[]> {
    const steps = stepsOf(scenario);
    const dueAt = (step: number) =>
      claims.flatMap(({ expect, at = steps.length }, claim) => {
        const due = at === "always" ? step > given : step === at;
        return due ? [expect].flat().map((expectation) => ({ claim, expectation })) : [];
      });
    const expectedAt = (step: number): Expectation[] => dueAt(step).map((due) => due.expectation);
    const asking = {
      ...scenario,
      clusterExpect: expectedAt(0),
      steps: steps.map((step, index) => ({ ...step, expect: expectedAt(index + 1) })),
    };
    return this.play(asking, ({ expectations }) =>
      claims.map((_, claim) =>
        expectations.find(
          ({ step, index = 0, passed, refused }) =>
            !passed && !refused && dueAt(step)[index].claim === claim,
        ),
      ),
    );
  }
}
