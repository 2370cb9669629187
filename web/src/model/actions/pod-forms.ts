import { sentencesIn } from "../../base/reason.ts";
import type { NodeView, View } from "../../engine/protocol.ts";
import type { Json, Manifest, Target } from "../../engine/scenario.ts";
import { fields } from "../../input/values.ts";
import { kubectl } from "./commands.ts";
import { actionOf, choices, FieldError, filled, freeName, labelValue, words } from "./form.ts";
import type { Field, Form, Values } from "./form.ts";
import { amountFields, amounts, labelsField } from "./node-forms.ts";
import {
  neighbourFields,
  nodeFields,
  placement,
  tolerations,
  tolerationsField,
} from "./placement-fields.ts";
import english from "./forms.txt";

const say = sentencesIn(english);

const IMAGE = "registry.k8s.io/pause:3.10";

export const WORKLOAD_KINDS = ["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job"];

const otherFields = (): Field[] => [
  {
    name: "priority",
    label: say("Ask.Priority"),
    placeholder: "0",
    hint: say("Ask.PriorityHint"),
    blamedFor: /priority|\.\d+\.value$/,
  },
  { name: "ports", label: say("Ask.HostPorts"), placeholder: "8080", blamedFor: /\.ports/ },
  {
    name: "gates",
    label: say("Ask.SchedulingGates"),
    placeholder: "example.com/quota",
    blamedFor: /\.schedulingGates/,
  },
  {
    name: "namespace",
    label: say("Ask.Namespace"),
    value: "default",
    blamedFor: /metadata\.namespace/,
  },
  { name: "image", label: say("Ask.Image"), value: IMAGE, blamedFor: /\.image$/ },
];

export const moreSections = () => [
  { title: say("Ask.WhichNodes"), fields: nodeFields() },
  { title: say("Ask.WhichPods"), fields: neighbourFields() },
  { title: say("Ask.TheRest"), fields: otherFields() },
];

export const requestFields = () => amountFields({ cpu: "500m", memory: "512Mi" });
export const podLabelsField = () => ({
  ...labelsField({}),
  madeFrom: "name",
  hint: say("Ask.PodLabelsHint"),
});

/** `existing` has the priority classes. */
export function newPodForm(view: View, existing: Manifest[]): Form {
  const { pods } = view;
  const names = pods.map(({ name }) => name);
  return {
    title: say("FormTitle.NewPod"),
    submit: say("Submit.Pod"),
    fields: [
      { ...nameField(freeName("pod", names)), wide: true },
      ...requestFields(),
      podLabelsField(),
      ...groupField(view),
    ],
    more: moreSections(),
    action(values) {
      const { metadata, labels, spec, priorityClasses } = podParts(values, existing);
      if (pods.some(({ key }) => key === `${values.text("namespace")}/${metadata.name}`)) {
        throw new FieldError("name", say("Entry.NameTaken", { name: metadata.name }));
      }
      const pod = { apiVersion: "v1", kind: "Pod", metadata: { ...metadata, labels }, spec };
      return actionOf(
        { apply: [...priorityClasses, pod] },
        say("Deed.Create", { name: metadata.name }),
      );
    },
  };
}

/** `existing` has the priority classes and the workloads. */
export function newWorkloadForm(view: View, existing: Manifest[]): Form {
  const names = existing.map(({ metadata }) => fields(metadata).name as string);
  const kinds = choices(...WORKLOAD_KINDS);
  return {
    title: "New workload",
    submit: "Create workload",
    fields: [
      nameField(freeName("app", names)),
      { name: "kind", label: "Kind", options: kinds },
      {
        name: "replicas",
        label: say("Ask.Replicas"),
        value: "3",
        hint: "A DaemonSet has one per node",
        blamedFor: /\.(replicas|parallelism|completions)/,
      },
      ...requestFields(),
      podLabelsField(),
      { name: "runTime", label: "Run time of a Job", value: "30s", blamedFor: /run-time/ },
      ...groupField(view),
    ],
    more: moreSections(),
    action(values) {
      const { metadata, labels, spec, priorityClasses } = podParts(values, existing);
      const kind = values.text("kind");
      if (find(existing, { kind, name: metadata.name, namespace: values.text("namespace") })) {
        throw new FieldError("name", say("Entry.NameTaken", { name: metadata.name }));
      }
      const workload = {
        apiVersion: kind === "Job" ? "batch/v1" : "apps/v1",
        kind,
        metadata,
        spec: workloadSpec(kind, values, labels, spec),
      };
      return actionOf(
        { apply: [...priorityClasses, workload] },
        say("Deed.Create", { name: metadata.name }),
      );
    },
  };
}

/** A pod may gain tolerations but not lose them. It starts with a taint that `nodes` have. */
export function tolerateForm(pod: Target, manifest: Manifest, nodes: NodeView[]): Form {
  const present = items(fields(manifest.spec).tolerations);
  const { key = "", value = "", effect = "NoSchedule" } = nodes.flatMap((n) => n.taints)[0] ?? {};
  return {
    title: say("Deed.Tolerate", { name: pod.name }),
    submit: say("Submit.Tolerate"),
    fields: [tolerationsField([{ key, value, effect }])],
    action(values) {
      // As it opens, such a form would tolerate every taint.
      if (nodes.length === 0 && tolerations(values).some((one) => !one.key))
        throw new FieldError("tolerations", say("Entry.NoKey"));
      const merge = { spec: { tolerations: [...present, ...tolerations(values)] } };
      return actionOf({ patch: { ...pod, merge } }, say("Deed.Tolerate", { name: pod.name }));
    },
  };
}

export function resizePodForm(pod: Target, manifest: Manifest): Form {
  const containers = items(fields(manifest.spec).containers).map(fields);
  const sizeOf = (container: Manifest) => fields(fields(container.resources).requests);
  const named = containers.length > 1;
  return {
    title: say("FormTitle.Requests", { name: pod.name }),
    submit: say("Submit.Resize"),
    fields: containers.flatMap((container, index) =>
      amountFields(sizeOf(container))
        .slice(0, 2)
        .map((field) => ({
          ...field,
          name: `${field.name}-${index}`,
          label: named
            ? say("Ask.OfContainer", { what: field.label, container: container.name as string })
            : field.label,
          blamedFor: new RegExp(`containers\\.${index}\\..*${field.name}$`),
        })),
    ),
    action(values) {
      const resized = containers.map((container, index) => {
        const [cpu, memory] = [values.text(`cpu-${index}`), values.text(`memory-${index}`)];
        const requests = filled({ ...sizeOf(container), cpu, memory });
        // A limit that equals its request follows it, or the pod's QoS class would change.
        const limits = Object.entries(fields(fields(container.resources).limits)).map(
          ([name, limit]) => [name, limit === sizeOf(container)[name] ? requests[name] : limit],
        );
        const resources = filled({ requests, limits: Object.fromEntries(limits) as Manifest });
        return { name: container.name, resources };
      });
      const merge = { spec: { containers: containers.map((c, i) => ({ ...c, ...resized[i] })) } };
      const patch = JSON.stringify({ spec: { containers: resized } });
      return {
        label: say("Deed.Resize", { name: pod.name }),
        steps: [{ patch: { ...pod, merge } }],
        command: kubectl("patch", pod, "--subresource=resize", "-p", patch),
      };
    },
  };
}

export function scaleForm(workload: Target, replicas: number): Form {
  return {
    title: say("FormTitle.Scale", { name: workload.name }),
    submit: say("Submit.Scale"),
    fields: [
      { name: "replicas", label: say("Ask.Replicas"), value: `${replicas}`, blamedFor: /replicas/ },
    ],
    action: (values) =>
      actionOf({
        patch: { ...workload, merge: { spec: { replicas: values.integer("replicas") } } },
      }),
  };
}

function workloadSpec(kind: string, values: Values, labels: Manifest, spec: Manifest): Manifest {
  const owning = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } };
  if (kind === "DaemonSet") return owning;
  const replicas = values.integer("replicas");
  if (kind !== "Job") return { replicas, ...owning };
  const annotations = { "schedscope.dev/run-time": values.required("runTime") };
  const template = { metadata: { labels, annotations }, spec: { ...spec, restartPolicy: "Never" } };
  return { parallelism: replicas, completions: replicas, template };
}

export function nameField(value: string): Field {
  return { name: "name", label: say("Ask.Name"), value, blamedFor: /metadata\.name$/ };
}

/** Only where there is a group to join. */
function groupField({ podGroups = [] }: View): Field[] {
  const suggestions = podGroups.map(({ name }) => name);
  const field = {
    name: "group",
    label: say("Ask.PodGroup"),
    suggestions,
    blamedFor: /\.schedulingGroup/,
  };
  return suggestions.length > 0 ? [field] : [];
}

function find(objects: Manifest[], { kind, name, namespace }: Target): Manifest | undefined {
  return objects.find((object) => {
    const metadata = fields(object.metadata);
    return object.kind === kind && metadata.name === name && metadata.namespace === namespace;
  });
}

export function podParts(values: Values, existing: Manifest[]) {
  const name = values.required("name");
  const namespace = values.required("namespace");
  const labels = values.text("labels") ? values.pairs("labels") : { app: labelValue(name) };
  const priority = values.text("priority") ? values.integer("priority") : 0;
  const priorityClassName = priority ? `priority-${priority}`.replace("--", "-minus-") : "";
  const container = filled({
    name: "main",
    image: values.required("image"),
    resources: filled({
      requests: amounts(values),
      // Extended resources cannot be overcommitted, so the API server wants their limits too.
      limits: values.pairs("others"),
    }),
    ports: words(values.text("ports"))
      .map((port) => values.integer("ports", port))
      .map((port) => ({ containerPort: port, hostPort: port })),
  });
  const priorityClass = {
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    metadata: { name: priorityClassName },
    value: priority,
  };
  const namesake = find(existing, { kind: "PriorityClass", name: priorityClassName });
  if (namesake && namesake.value !== priority) {
    throw new FieldError("priority", say("Entry.OtherPriority", { name: priorityClassName }));
  }
  return {
    metadata: { name, ...(namespace !== "default" && { namespace }) },
    labels,
    priorityClasses: priority && !namesake ? [priorityClass] : [],
    spec: filled({
      containers: [container],
      priorityClassName,
      schedulingGroup: filled({ podGroupName: values.texts.group?.trim() }),
      schedulingGates: words(values.text("gates")).map((gate) => ({ name: gate })),
      ...placement(values, labels),
    }),
  };
}

export function items(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}
