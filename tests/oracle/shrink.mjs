// Cuts a scenario down to what a difference needs.

/** Each pass lists the paths that it may remove: whole objects and steps first, then their fields. */
const PASSES = [
  ({ cluster, steps }) => [
    ...cluster.map((_, index) => ["cluster", index]),
    ...steps.map((_, index) => ["steps", index]),
  ],
  ({ cluster, steps, scheduler }) => [
    ...cluster.flatMap((object, index) =>
      optionalFields(object).map((field) => ["cluster", index, ...field]),
    ),
    ...steps.flatMap(({ apply }, index) =>
      optionalFields(apply).map((field) => ["steps", index, "apply", ...field]),
    ),
    ...(scheduler.profiles ?? []).flatMap(({ plugins = {}, pluginConfig = [] }, index) => [
      ...Object.keys(plugins).map((point) => ["scheduler", "profiles", index, "plugins", point]),
      ...pluginConfig.map((_, entry) => ["scheduler", "profiles", index, "pluginConfig", entry]),
    ]),
  ],
];

function optionalFields(object) {
  if (object?.kind !== "Pod" && object?.kind !== "Node") return [];
  return Object.keys(object.spec ?? {})
    .filter((key) => key !== "containers" && key !== "nodeName")
    .map((key) => ["spec", key]);
}

function without(scenario, paths) {
  const copy = structuredClone(scenario);
  for (const path of paths)
    path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = undefined;
  return JSON.parse(
    JSON.stringify(copy, (_, value) =>
      Array.isArray(value) ? value.filter((item) => item !== undefined) : value,
    ),
  );
}

/** A real run takes seconds, so a round asks `stillDiffers` about all its chunks at once, then halves the chunks. */
export async function shrink(scenario, stillDiffers) {
  let smallest = scenario;
  for (const pathsOf of PASSES) {
    let paths = pathsOf(smallest);
    const removed = [];
    const canLose = (more) => stillDiffers(without(smallest, [...removed, ...more]));
    for (
      let size = Math.ceil(paths.length / 4);
      size > 0;
      size = size === 1 ? 0 : Math.ceil(size / 2)
    ) {
      const chunks = Array.from({ length: Math.ceil(paths.length / size) }, (_, index) =>
        paths.slice(index * size, (index + 1) * size),
      );
      const answers = await Promise.all(chunks.map(canLose));
      const spare = chunks.filter((_, index) => answers[index]);
      if (spare.length && (await canLose(spare.flat()))) removed.push(...spare.flat());
      else for (const chunk of spare) if (await canLose(chunk)) removed.push(...chunk);
      paths = paths.filter((path) => !removed.includes(path));
    }
    smallest = without(smallest, removed);
  }
  return smallest;
}
