import type { Refusal } from "../../engine/protocol.ts";
import { fieldName } from "../../input/text.ts";

/** A command's failure, in kubectl's words. `note` is the page's own advice. */
export class Failure extends Error {
  readonly note: string | undefined;

  constructor(message: string, note?: string) {
    super(message);
    this.note = note;
  }
}

export function fail(reason: string, note?: string): never {
  throw new Failure(`error: ${reason}`, note);
}

export function misuse(command: string, reason: string): never {
  fail(`${reason}\nSee 'kubectl ${command} -h' for help and examples`);
}

export function unsupported(what: string, note?: string): never {
  fail(`${what} is not supported in this page`, note);
}

export function fromServer(status: string, message: string): Failure {
  return new Failure(`Error from server (${status}): ${message}`);
}

export function frozenPod(name: string, note: string): Failure {
  const mutable = [
    "`spec.containers[*].image`",
    "`spec.initContainers[*].image`",
    "`spec.activeDeadlineSeconds`",
    "`spec.tolerations` (only additions to existing tolerations)",
    "`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)",
  ];
  const reason = `pod updates may not change fields other than ${mutable.join(",")}`;
  return new Failure(`The Pod "${name}" is invalid: spec: Forbidden: ${reason}`, note);
}

/** The engine's refusal of a step, in the frame of the API server's. */
export function refused({ message, path }: Refusal, valueAt: (path: Refusal["path"]) => unknown) {
  const [, kind, name, reason] = /^([A-Z]\w*)(?: (?:[^\s/]+\/)?(\S+))?: (.*)$/s.exec(message) ?? [];
  const inObject = path.slice(path[3] === "merge" || typeof path[3] === "number" ? 4 : 3);
  const field = inObject.length ? `${fieldName(inObject)}: ` : "";
  if (!kind) return new Failure(`error: ${field}${message}`);
  if (reason.startsWith("pod updates may not change")) return frozenPod(name, `${field}${reason}.`);
  const invalid = `The ${kind} ${name ? `"${name}" ` : ""}is invalid: ${field}`;
  if (!reason.startsWith("this field is immutable")) return new Failure(invalid + reason);
  const verdict =
    kind === "PriorityClass"
      ? "Forbidden: may not be changed in an update."
      : `Invalid value: ${JSON.stringify(valueAt(inObject) ?? null)}: field is immutable`;
  return new Failure(invalid + verdict, "Delete the object and create it again.");
}
