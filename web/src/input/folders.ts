// Which files of a folder are input, and which say that the folder must be rendered first.
import { shellWord } from "../base/escape.ts";
import type { Reason } from "../base/reason.ts";
import { InputError } from "./input-error.ts";
import { reason } from "./reasons.ts";
import { fields } from "./values.ts";

const KUSTOMIZATION = /^(?:kustomization\.ya?ml|Kustomization)$/;
const CHART = /^Chart\.yaml$/;
const VALUES = /^values(?:[-._].*)?\.ya?ml$/;

function split(path = ""): { folder: string; file: string } {
  const [, folder = ".", file] = /^(?:(.*)[/\\])?(.*)$/s.exec(path) ?? [];
  return { folder, file };
}

/**
 * Of the paths inside a folder, those to read, outer ones first. The logs that `kubectl
 * cluster-info dump` writes are not among them, nor is anything hidden.
 */
export function inputFilesAmong(paths: string[]): string[] {
  const rank = (path: string) => `./${path}`.replace(/[/\\](?=[^/\\]*$)/, "\0");
  return paths
    .filter((path) => /\.(?:ya?ml|json)$/i.test(path) || KUSTOMIZATION.test(split(path).file))
    .filter((path) => !/(?:^|[/\\])(?:\.[^./\\]|node_modules[/\\])/.test(path))
    .sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

/** Before anything is parsed, since a chart's templates are not YAML. */
export function refuseUnrenderedFile(source: string | undefined): void {
  const { folder, file } = split(source);
  if (KUSTOMIZATION.test(file)) throw new InputError(kustomize(folder), { source });
  if (CHART.test(file)) throw new InputError(helm(folder), { source });
}

/** Why a document is input to a tool that makes manifests, if it is. */
export function unrendered(value: unknown, source: string | undefined): Reason | undefined {
  const { apiVersion, kind, ...rest } = fields(value as never);
  const { folder, file } = split(source);
  if (typeof apiVersion === "string" && apiVersion.startsWith("kustomize.config.k8s.io/"))
    return kustomize(folder);
  if (kind === "Kustomization" && !apiVersion) return kustomize(folder);
  if (kind !== undefined || "cluster" in rest || "steps" in rest) return undefined;
  if (rest.name && rest.version) return helm(folder);
  if (!apiVersion && Array.isArray(rest.resources ?? rest.bases)) return kustomize(folder);
  if (!VALUES.test(file) && !("replicaCount" in rest || fields(rest.image).repository))
    return undefined;
  return reason("Input.HelmValues", { file: source ? pathArgument(source) : "values.yaml" });
}

function kustomize(folder: string): Reason {
  return reason("Input.Kustomization", { folder: pathArgument(folder) });
}

function helm(folder: string): Reason {
  return reason("Input.HelmChart", { folder: pathArgument(folder) });
}

/** A path that starts with a dash would be taken for a flag. */
function pathArgument(path: string): string {
  return shellWord(path.startsWith("-") ? `./${path}` : path);
}
