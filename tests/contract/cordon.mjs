/** A cordoned node rejects a pod; the uncordon wakes it. */
export const CORDON = `apiVersion: schedscope/v1
kind: Scenario
title: A cordoned node wakes the pod it rejected
controllers: []
cluster:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {unschedulable: true}
    status: {capacity: {cpu: 2, memory: 4Gi, pods: 110}}
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        containers:
          - {name: app, image: app, resources: {requests: {memory: 1Gi}}}
  - patch: {kind: Node, name: a, merge: {spec: {unschedulable: false}}}
    note: Uncordon the node.
`;

export const node = (name) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: { capacity: { cpu: "2", memory: "4Gi", pods: "110" } },
});

export const pod = (name, requests = { cpu: "1" }) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name },
  spec: { containers: [{ name: "app", image: "app", resources: { requests } }] },
});
