import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Manifest } from "../../engine/scenario.ts";
import { fields } from "../../input/values.ts";
import { actionOf, FieldError, filled, freeName, words } from "./form.ts";
import type { Field, Form, Values } from "./form.ts";
import { nameField } from "./pod-forms.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const LIMITS = ["requests.cpu", "requests.memory", "pods"];

const SCOPE_FIELDS: Field[] = [
  {
    name: "scopes",
    label: "Scopes",
    suggestions: [
      "BestEffort",
      "NotBestEffort",
      "Terminating",
      "NotTerminating",
      "CrossNamespacePodAffinity",
    ],
    hint: sentence(reason("QuotaForm.Scopes")),
    wide: true,
    blamedFor: /\.scopes/,
  },
  {
    name: "classes",
    label: "Priority classes",
    hint: sentence(reason("QuotaForm.PriorityClasses")),
    wide: true,
    blamedFor: /\.scopeSelector/,
  },
];

/** `existing` are the quotas of every namespace. */
export function newQuotaForm(existing: Manifest[], namespaces: string[]): Form {
  const taken = existing.map(({ metadata }) => fields(metadata));
  const names = taken.flatMap(({ name }) => (typeof name === "string" ? name : []));
  const limit = (name: string, index: number): Field => ({
    name,
    label: name,
    value: index === 0 ? "4" : "",
    blamedFor: new RegExp(`\\.hard\\.${name}$`),
  });
  return {
    title: "New quota",
    submit: "Create quota",
    fields: [
      {
        ...nameField(freeName("quota", names)),
        wide: true,
        hint: sentence(reason("QuotaForm.OnlyNewPods")),
      },
      ...LIMITS.map(limit),
      {
        name: "others",
        label: "Other limits",
        placeholder: "limits.memory=16Gi, requests.nvidia.com/gpu=2",
        wide: true,
        blamedFor: /\.hard/,
      },
      {
        name: "namespace",
        label: "Namespace",
        value: "default",
        suggestions: namespaces,
        blamedFor: /metadata\.namespace/,
      },
    ],
    more: [{ title: "Only for some pods", fields: SCOPE_FIELDS }],
    action(values) {
      const [name, namespace] = [values.required("name"), values.required("namespace")];
      if (taken.some((one) => one.name === name && (one.namespace ?? "default") === namespace))
        throw new FieldError("name", `${name} exists; pick another name.`);
      const given = Object.fromEntries(LIMITS.map((limit) => [limit, values.text(limit)]));
      const hard = { ...filled(given), ...values.pairs("others") };
      if (Object.keys(hard).length === 0)
        throw new FieldError(LIMITS[0], sentence(reason("QuotaForm.NoLimit")));
      const quota = { apiVersion: "v1", kind: "ResourceQuota", metadata: { name, namespace } };
      return actionOf(
        { apply: { ...quota, spec: filled({ hard, ...scopesOf(values) }) } },
        `Create ${name}`,
      );
    },
  };
}

function scopesOf(values: Values): Manifest {
  const classes = words(values.text("classes"));
  const ofClasses = { scopeName: "PriorityClass", operator: "In", values: classes };
  return {
    scopes: words(values.text("scopes")),
    scopeSelector: classes.length > 0 ? { matchExpressions: [ofClasses] } : null,
  };
}
