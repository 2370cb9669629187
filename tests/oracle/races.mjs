// Races that the real side's own trace gives away, even where every run on one machine ends alike.

const UNSEEN_BY_VOLUME_CACHE = {
  PersistentVolumeClaim: "could not find v1.PersistentVolumeClaim",
  PersistentVolume: "bound to non-existent pv(s)",
};

function attemptsIn(run, index) {
  return run.trace.filter(({ type, step }) => type === "attempt" && step === index + 1);
}

/** A new volume or claim woke pods before VolumeBinding's cache had it, or several before the binder had. */
export function outranStorage(scenario, run, index) {
  const kind = scenario.steps[index].apply?.kind;
  if (!Object.hasOwn(UNSEEN_BY_VOLUME_CACHE, kind)) return false;
  const attempts = attemptsIn(run, index);
  if (attempts.some(({ message }) => message?.includes(UNSEEN_BY_VOLUME_CACHE[kind]))) return true;
  const contested =
    new Set(attempts.map(({ pod }) => pod)).size > 1 && attempts.some(({ node }) => node);
  return contested && kind === "PersistentVolume" && scenario.controllers.includes("volume-binder");
}

/** A pod that retries without end fails with one node's error, then another's: workers race to report theirs. */
export function alternatesBetweenErrors(run, index) {
  if (index < run.settledSteps) return false;
  const errors = attemptsIn(run, index).filter(({ message }) => message?.startsWith("running "));
  return errors.some((one) =>
    errors.some((other) => other.pod === one.pod && other.message !== one.message),
  );
}
