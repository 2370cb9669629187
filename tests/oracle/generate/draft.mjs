// A scenario being written. It tracks the objects that exist, so that later steps can name and change them.
const plain = (value) => JSON.parse(JSON.stringify(value));
const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const targetOf = ({ kind, metadata: { name, namespace } }) => ({ kind, name, namespace });

function merge(object, patch) {
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) Reflect.deleteProperty(object, key);
    else object[key] = isMap(value) ? merge(object[key] ?? {}, value) : value;
  }
  return object;
}

export class Draft {
  scenario = { controllers: [], scheduler: {}, cluster: [], steps: [] };
  /** False while the cluster is being written, true once objects arrive as steps. */
  started = false;
  #objects = [];
  #serials = new Map();

  constructor(random, release, family) {
    this.random = random;
    this.release = release;
    this.family = family;
  }

  serial(series) {
    this.#serials.set(series, (this.#serials.get(series) ?? 0) + 1);
    return this.#serials.get(series);
  }

  name(prefix) {
    return `${prefix}-${this.serial(prefix)}`;
  }

  all(kind, test = () => true) {
    return this.#objects.filter((object) => object.kind === kind && test(object));
  }

  any(kind, test) {
    return this.random.pick(this.all(kind, test));
  }

  /** Applies each `[probability, trait]` to the object, by chance. */
  decorate(object, traits = []) {
    for (const [probability, trait] of traits)
      if (this.random.chance(probability)) trait(this, object);
    return object;
  }

  add(apiVersion, kind, metadata, fields) {
    const object = plain({
      apiVersion,
      kind,
      metadata: typeof metadata === "string" ? { name: metadata } : metadata,
      ...fields,
    });
    this.#objects.push(object);
    if (this.started) this.scenario.steps.push({ apply: plain(object) });
    else this.scenario.cluster.push(plain(object));
    return object;
  }

  patch(object, change) {
    const before = JSON.stringify(object);
    if (JSON.stringify(merge(object, plain(change))) === before) return;
    this.scenario.steps.push(plain({ patch: { ...targetOf(object), merge: change } }));
  }

  delete(object) {
    this.forget(object);
    this.scenario.steps.push(plain({ delete: targetOf(object) }));
  }

  /** Keeps later steps away from an object that may be gone by then. */
  forget(object) {
    this.#objects = this.#objects.filter((other) => other !== object);
  }
}
