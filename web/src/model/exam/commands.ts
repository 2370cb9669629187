// The command lines that answers are made of.
import type { Manifest } from "../../engine/scenario.ts";
import { toYaml } from "../actions/commands.ts";
import type { App } from "./names.ts";

export const SHOW_TAINTS =
  "kubectl get nodes -o custom-columns='NAME:.metadata.name,KEY:.spec.taints[*].key,VALUE:.spec.taints[*].value,EFFECT:.spec.taints[*].effect'";

/** In the app's namespace. */
export function kubectl({ namespace }: App, words: string): string {
  return `kubectl -n ${namespace} ${words}`;
}

export function showPods(app: App): string {
  return kubectl(app, "get pods -o wide");
}

export function showWarnings(app: App): string {
  return kubectl(app, "events --types=Warning | tail -1");
}

export function showLabels(...keys: string[]): string {
  return `kubectl get nodes -L ${keys.join(",")}`;
}

export function apply(manifest: Manifest): string {
  return `kubectl apply -f - <<EOF\n${toYaml(manifest)}EOF`;
}

export function replace(manifest: Manifest): string {
  return `kubectl replace --force -f - <<EOF\n${toYaml(manifest)}EOF`;
}

export function patch(app: App, kind: string, spec: Manifest): string {
  return kubectl(app, `patch ${kind} ${app.name} -p '\n${toYaml({ spec }).replaceAll("'", '"')}'`);
}

export function patchTemplate(app: App, spec: Manifest, kind = "deployment"): string {
  return patch(app, kind, { template: { spec } });
}

export function scale(app: App, replicas: number): string {
  return kubectl(app, `scale deployment ${app.name} --replicas=${replicas}`);
}

export function setRequests(app: App, requests: string): string {
  return kubectl(app, `set resources deployment ${app.name} --requests=${requests}`);
}
