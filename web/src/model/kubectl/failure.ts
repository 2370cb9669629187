import { shellWord } from "../../base/escape.ts";
import type { Refusal } from "../../engine/refusal.ts";
import { fieldName } from "../../input/text.ts";

/** A command's failure, in kubectl's words. `note` is the page's own advice. */
export class Failure extends Error {
  readonly note: string | undefined;

  constructor(message: string, note?: string) {
    super(message);
    this.note = note;
  }

  /** Without the words that kubectl puts before it. */
  get reason(): string {
    return this.message.replace(/^(error: |The \w+ ("[^"]*" )?is invalid: )/, "");
  }
}

/** An update of a field that no update can change. */
export class Immutable extends Failure {}

export function howToRemake(file: string): string {
  return `That field cannot change. To make the object again: kubectl replace --force -f ${shellWord(file)}`;
}

export function fail(reason: string, note?: string): never {
  throw new Failure(`error: ${reason}`, note);
}

export function misuse(command: string, reason: string, note?: string): never {
  fail(`${reason}\nSee 'kubectl ${command} -h' for help and examples`, note);
}

export function unsupported(what: string, note?: string): never {
  fail(`${what} is not supported in this page`, note);
}

export function fromServer(status: string, message: string): Failure {
  return new Failure(`Error from server (${status}): ${message}`);
}

export function forbidden(messages: string[]): Failure {
  return new Failure(messages.map((one) => fromServer("Forbidden", one).message).join("\n"));
}

export function noSuchSubresource(): Failure {
  return fromServer("NotFound", "the server could not find the requested resource");
}

function frozenPod(name: string, note: string): Failure {
  const mutable = [
    "`spec.containers[*].image`",
    "`spec.initContainers[*].image`",
    "`spec.activeDeadlineSeconds`",
    "`spec.tolerations` (only additions to existing tolerations)",
    "`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)",
  ];
  const reason = `pod updates may not change fields other than ${mutable.join(",")}`;
  return new Immutable(`The Pod "${name}" is invalid: spec: Forbidden: ${reason}`, note);
}

/** The engine's refusal to make a step of an update, in the frame of the API server's. */
export function refusedUpdate({ message, messageCode }: Refusal, name: string): Failure {
  const isFrozen =
    messageCode === "Subresource.ContainersAreFixed" ||
    messageCode === "Subresource.ResourcesNeedResize";
  return isFrozen ? frozenPod(name, message) : new Failure(`error: ${message}`);
}

/** The same for a step. `valueAt` gives what the step put in a field. */
export function refusedStep(
  { message, subject = "", what, whatCode, path }: Refusal,
  valueAt: (path: Refusal["path"]) => unknown,
): Failure {
  const [, kind, name] = /^([A-Z]\w*)(?: (?:[^\s/]+\/)?(\S+))?$/.exec(subject) ?? [];
  const inObject = path.slice(path[3] === "merge" || typeof path[3] === "number" ? 4 : 3);
  const field = inObject.length ? `${fieldName(inObject)}: ` : "";
  if (!kind) return new Failure(`error: ${field}${message}`);
  if (whatCode === "PodUpdate.MayNotChange") return frozenPod(name, `${field}${what}.`);
  const invalid = `The ${kind} ${name ? `"${name}" ` : ""}is invalid: ${field}`;
  if (whatCode !== "Update.Immutable" && whatCode !== "Update.ImmutableInPart")
    return new Failure(invalid + what);
  const verdict =
    kind === "PriorityClass"
      ? "Forbidden: may not be changed in an update."
      : `Invalid value: ${JSON.stringify(valueAt(inObject) ?? null)}: field is immutable`;
  return new Immutable(invalid + verdict, "Delete the object and create it again.");
}
