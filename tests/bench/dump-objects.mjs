// Nodes and pods with everything that `kubectl get --show-managed-fields` prints of them.
import { createHash } from "node:crypto";

export const ZONE = "topology.kubernetes.io/zone";
export const HOST = "kubernetes.io/hostname";
/** In every value that an import must drop. */
export const PRIVATE = "hush";

const TIME = "2025-03-04T09:15:00Z";
export const digest = (text) => createHash("sha256").update(text).digest("hex");
export const uid = (text) =>
  digest(text).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");

export function node({ name, zone, pool, taints, unschedulable }) {
  const capacity = { cpu: "16", "ephemeral-storage": "104845292Ki", memory: "64Gi", pods: "110" };
  const condition = (type, status, reason) => ({
    lastHeartbeatTime: TIME,
    lastTransitionTime: TIME,
    message: `kubelet reports ${reason}`,
    reason,
    status,
    type,
  });
  return managed({
    apiVersion: "v1",
    kind: "Node",
    metadata: {
      annotations: { "node.alpha.kubernetes.io/ttl": "0", "example.com/account": PRIVATE },
      creationTimestamp: TIME,
      labels: { [HOST]: name, "kubernetes.io/os": "linux", pool, [ZONE]: zone },
      name,
      resourceVersion: "48210",
      uid: uid(name),
    },
    spec: { podCIDR: "10.4.0.0/24", providerID: `cloud:///${zone}/${name}`, taints, unschedulable },
    status: {
      addresses: [{ address: name, type: "Hostname" }],
      allocatable: { ...capacity, cpu: "15890m", memory: "60Gi" },
      capacity,
      conditions: [
        condition("MemoryPressure", "False", "KubeletHasSufficientMemory"),
        condition("DiskPressure", "False", "KubeletHasNoDiskPressure"),
        condition("PIDPressure", "False", "KubeletHasSufficientPID"),
        condition("Ready", "True", "KubeletReady"),
      ],
      daemonEndpoints: { kubeletEndpoint: { Port: 10250 } },
      images: Array.from({ length: 20 }, (_, index) => ({
        names: [`${image(index)}@sha256:${digest(image(index))}`, `${image(index)}:1.8.2`],
        sizeBytes: 20_000_000 * (index + 1),
      })),
      nodeInfo: { architecture: "amd64", kubeletVersion: "v1.34.3", operatingSystem: "linux" },
    },
  });
}

const image = (name) => `registry.example.com/shop/service-${name}`;

/** A pod of the Deployment `app`. `rules` goes into its spec. `own` is what its replicas differ in. */
export function pod({ app, namespace, requests, ports = [], rules }, own) {
  const hash = digest(app).slice(0, 10);
  const token = `kube-api-access-${own.suffix}`;
  const mount = { mountPath: "/var/run/secrets/kubernetes.io/serviceaccount", name: token };
  const probe = {
    failureThreshold: 3,
    httpGet: { path: "/healthz", port: 8080, scheme: "HTTP" },
    periodSeconds: 10,
    successThreshold: 1,
    timeoutSeconds: 1,
  };
  const resources = { limits: { memory: requests.memory }, requests };
  const condition = (type) => ({
    lastProbeTime: null,
    lastTransitionTime: TIME,
    status: "True",
    type,
  });
  const running = {
    conditions: ["Initialized", "Ready", "ContainersReady", "PodScheduled"].map(condition),
    containerStatuses: [
      {
        allocatedResources: requests,
        containerID: `containerd://${own.container}`,
        image: `${image(app)}:1.8.2`,
        imageID: `${image(app)}@sha256:${digest(app)}`,
        lastState: {},
        name: "app",
        ready: true,
        resources,
        restartCount: 0,
        started: true,
        state: { running: { startedAt: TIME } },
        volumeMounts: [{ ...mount, readOnly: true, recursiveReadOnly: "Disabled" }],
      },
    ],
    hostIP: "10.0.3.17",
    phase: "Running",
    podIP: "10.4.0.12",
    qosClass: "Burstable",
    startTime: TIME,
  };
  const toleration = (name) => ({
    effect: "NoExecute",
    key: `node.kubernetes.io/${name}`,
    operator: "Exists",
    tolerationSeconds: 300,
  });
  return managed({
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      annotations: { "checksum/config": digest(app), "example.com/on-call": `${PRIVATE}-team` },
      creationTimestamp: TIME,
      generateName: `${app}-${hash}-`,
      labels: { app, "app.kubernetes.io/part-of": namespace, "pod-template-hash": hash },
      name: `${app}-${hash}-${own.suffix}`,
      namespace,
      ownerReferences: [
        {
          apiVersion: "apps/v1",
          blockOwnerDeletion: true,
          controller: true,
          kind: "ReplicaSet",
          name: `${app}-${hash}`,
          uid: uid(app),
        },
      ],
      resourceVersion: "913377",
      uid: own.uid,
    },
    spec: {
      containers: [
        {
          args: ["--listen=:8080", `--token=${PRIVATE}`],
          env: [
            { name: "DATABASE_URL", value: `postgres://${app}:${PRIVATE}@db.${namespace}/main` },
            { name: "LOG_LEVEL", value: "info" },
            {
              name: "POD",
              valueFrom: { fieldRef: { apiVersion: "v1", fieldPath: "metadata.name" } },
            },
          ],
          image: `${image(app)}:1.8.2`,
          imagePullPolicy: "IfNotPresent",
          livenessProbe: probe,
          name: "app",
          ports: [{ containerPort: 8080, name: "http", protocol: "TCP" }, ...ports],
          readinessProbe: probe,
          resources,
          securityContext: { allowPrivilegeEscalation: false, runAsNonRoot: true },
          terminationMessagePath: "/dev/termination-log",
          terminationMessagePolicy: "File",
          volumeMounts: [{ ...mount, readOnly: true }],
        },
      ],
      dnsPolicy: "ClusterFirst",
      enableServiceLinks: true,
      nodeName: own.node,
      preemptionPolicy: "PreemptLowerPriority",
      priority: 0,
      restartPolicy: "Always",
      schedulerName: "default-scheduler",
      serviceAccountName: app,
      terminationGracePeriodSeconds: 30,
      tolerations: [toleration("not-ready"), toleration("unreachable")],
      volumes: [
        {
          name: token,
          projected: {
            defaultMode: 420,
            sources: [
              { serviceAccountToken: { expirationSeconds: 3607, path: "token" } },
              {
                configMap: { items: [{ key: "ca.crt", path: "ca.crt" }], name: "kube-root-ca.crt" },
              },
            ],
          },
        },
      ],
      ...rules,
    },
    status: own.node ? running : { phase: "Pending", qosClass: "Burstable" },
  });
}

/** Adds managedFields, which list every field of the object again. */
function managed(written) {
  const object = JSON.parse(JSON.stringify(written));
  const entry = (manager, fields) => ({
    apiVersion: "v1",
    fieldsType: "FieldsV1",
    fieldsV1: fieldSet(fields),
    manager,
    operation: "Update",
    time: TIME,
  });
  const { annotations, labels, ownerReferences } = object.metadata;
  const spec = { ...object.spec, tolerations: [], volumes: [] };
  object.metadata.managedFields = [
    entry("kube-controller-manager", { metadata: { annotations, labels, ownerReferences }, spec }),
    entry("kubelet", { status: { ...object.status, containerStatuses: [], images: [] } }),
  ];
  return object;
}

function fieldSet(value) {
  if (typeof value !== "object" || value === null) return {};
  if (!Array.isArray(value)) {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    return Object.fromEntries(fields.map(([key, field]) => [`f:${key}`, fieldSet(field)]));
  }
  const keyed = value.filter((item) => item.name ?? item.type);
  return Object.fromEntries(
    keyed.map((item) => [
      `k:${JSON.stringify({ name: item.name ?? item.type })}`,
      { ".": {}, ...fieldSet(item) },
    ]),
  );
}
