import { hasPicture, sceneOfDiagnosed } from "../../model/diagnosis/scene.ts";
import type { Scene } from "../../model/store/scene.ts";
import { wholeDiagnosis } from "../../model/diagnosis/whole.ts";
import type { Diagnosis, Fix, LongFix, Overview, PodDiagnosis } from "../../engine/diagnosis.ts";
import type { SizingQuestion } from "../../engine/sizing.ts";
import type { PodKey } from "../../engine/trace.ts";
import type { Transport } from "../../engine/transport.ts";

/** A cluster that an engine has loaded for diagnosis, and what is known of it so far. */
export class Case {
  readonly overview: Overview;
  readonly waiting: PodKey[];
  readonly diagnosed = new Map<PodKey, PodDiagnosis>();
  readonly #engine: Transport;
  readonly #named: { case: string };

  constructor(engine: Transport, name: string, opened: Overview & { waiting: PodKey[] }) {
    ({ waiting: this.waiting, ...this.overview } = opened);
    this.#engine = engine;
    this.#named = { case: name };
  }

  async diagnose(pod: PodKey, thorough = false): Promise<void> {
    if (this.diagnosed.has(pod) && !thorough) return;
    this.diagnosed.set(
      pod,
      await this.#engine.request("diagnose", { ...this.#named, pod, thorough }),
    );
  }

  /** Fetches the steps of a fix that is listed without them. */
  async withSteps(fix: LongFix): Promise<Fix> {
    if (fix.steps) return { ...fix, steps: fix.steps };
    const asked = { ...this.#named, pod: fix.pod, longSteps: true };
    const { longFixes } = await this.#engine.request("diagnose", asked);
    const steps = longFixes?.find(({ summary }) => summary === fix.summary)?.steps;
    if (!steps) throw new Error(`the steps of "${fix.summary}" were not found`);
    return { ...fix, steps };
  }

  /** Of a pod that is diagnosed. Absent where a picture would mislead. */
  async scene(pod: PodKey): Promise<Scene | undefined> {
    const diagnosis = this.diagnosed.get(pod) as PodDiagnosis;
    if (!hasPicture(diagnosis)) return undefined;
    return sceneOfDiagnosed(pod, diagnosis, (subject, suppose) =>
      this.#engine.request("illustrate", { ...this.#named, pod: subject, suppose }),
    );
  }

  /** As `explain` gives it, for those of the pods that are diagnosed. */
  report(pods = this.waiting): Diagnosis {
    const known = pods.filter((pod) => this.diagnosed.has(pod));
    const entries = known.map((pod) => [pod, this.diagnosed.get(pod) as PodDiagnosis] as const);
    return wholeDiagnosis(this.overview, entries);
  }

  capacity(pod: PodKey) {
    return this.#engine.request("capacity", { ...this.#named, pod });
  }

  drain(target: { nodes: string[]; zones: string[] }) {
    return this.#engine.request("drain", { ...this.#named, ...target });
  }

  whyThatNode(pod: PodKey) {
    return this.#engine.request("reconstruct", { ...this.#named, pod, illustrated: true });
  }

  leastNodes(question: SizingQuestion) {
    return this.#engine.request("leastNodes", { ...this.#named, ...question });
  }

  spareNodes() {
    return this.#engine.request("spareNodes", this.#named);
  }

  async shapes() {
    return (await this.#engine.request("capabilities", {})).shapes ?? [];
  }

  handOver(pod: PodKey) {
    return this.#engine.request("handOver", { ...this.#named, pod });
  }
}
