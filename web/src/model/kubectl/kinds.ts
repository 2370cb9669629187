// How kubectl names the kinds that the engine lists.
import type { Kind } from "../../engine/kubectl-protocol.ts";
import type { Manifest } from "../../engine/scenario.ts";
import { nameOf, targetOf, text } from "./json.ts";

export type { Kind };

/** What `all` stands for. */
export const ALL = ["po", "rc", "svc", "ds", "deploy", "rs", "sts", "jobs", "cj"];

/** By plural, singular or short name, in any case, with or without its group. */
export function findKind(kinds: Kind[], word: string): Kind | undefined {
  const [name, ...qualifiers] = word.toLowerCase().split(".");
  const group = qualifiers.join(".").replace(/^v\d\w*(\.|$)/, "");
  return kinds.find(
    (kind) =>
      [kind.plural, kind.kind.toLowerCase(), kind.shortName].includes(name) &&
      groupOf(kind.apiVersion).startsWith(group),
  );
}

/** Absent if its kind is not modelled, and the cluster has no object of it. */
export function kindOf(kinds: Kind[], object: Manifest): Kind | undefined {
  const group = groupOf(text(object, "apiVersion"));
  return kinds.find(
    ({ kind, apiVersion }) => kind === object.kind && groupOf(apiVersion) === group,
  );
}

/** The same for a manifest and for the object that it makes. */
export function identityOf(kinds: Kind[], object: Manifest): string {
  const { kind, name, namespace = "default" } = targetOf(object);
  return `${kind}/${findKind(kinds, kind)?.namespaced === false ? "" : namespace}/${name}`;
}

/** `deployment.apps`. */
export function singularName(object: Manifest): string {
  return withGroup(text(object, "kind").toLowerCase(), text(object, "apiVersion"));
}

/** `deployment.apps/web`. */
export function fullName(object: Manifest): string {
  return `${singularName(object)}/${nameOf(object)}`;
}

/** `deployments.apps "web"`, as the API server's messages have it. */
export function serverName({ plural, apiVersion }: Kind, name: string): string {
  return `${withGroup(plural, apiVersion)} "${name}"`;
}

export function withGroup(name: string, apiVersion: string): string {
  return [name, groupOf(apiVersion)].filter(Boolean).join(".");
}

export function groupOf(apiVersion: string): string {
  return apiVersion.includes("/") ? apiVersion.split("/")[0] : "";
}
