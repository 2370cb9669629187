import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { ResolvedRelease } from "../../engine/report.ts";
import english from "./release-words.txt";

const reason = reasonsIn(english);

type Release = Omit<ResolvedRelease, "source">;

/** "GenericWorkload on", for each gate that differs from its default. */
export function switchedGates({ featureGates = {} }: Release): Reason[] {
  return Object.entries(featureGates).map(([gate, isOn]) =>
    reason(isOn ? "ReleaseWords.GateOn" : "ReleaseWords.GateOff", { gate }),
  );
}

/** "1.36", or "1.36 (GenericWorkload on)". */
export function releaseWithGates(release: Release): Reason | string {
  const gates = switchedGates(release);
  const { name } = release;
  return gates.length > 0 ? reason("ReleaseWords.WithGates", { release: name, gates }) : name;
}

/** The label of a figure. */
export function releaseLabel({ name }: Release): Reason {
  return reason("ReleaseWords.Label", { release: name });
}

/** For a list to choose from. */
export function releaseOffer({ name, unrecorded }: Release): string {
  return sentence(
    reason(unrecorded ? "ReleaseWords.UnrecordedLabel" : "ReleaseWords.Label", { release: name }),
  );
}

/** Which release a story was played on, and why that one. */
export function releaseSentence(release: ResolvedRelease): Reason {
  return reason("ReleaseWords.Played", { release: withSource(release) });
}

/** The same for a diagnosis. `size` is such as "3 nodes and 9 pods". */
export function judgedSentence(size: Reason, release: ResolvedRelease): Reason {
  return reason("ReleaseWords.Judged", { size, release: withSource(release) });
}

function withSource(release: ResolvedRelease): Reason {
  const codes = {
    stated: "ReleaseWords.Label",
    kubelets: "ReleaseWords.ByKubelet",
    default: "ReleaseWords.ByDefault",
  };
  const { source, kubelet = "" } = release;
  return reason(codes[source], { release: releaseWithGates(release), kubelet });
}
