apiVersion: schedscope/v1
kind: Scenario
title: A gang starts together, or not at all
description: >-
  Three workers need each other, and only two fit. A plugin written in JavaScript holds
  those two at Permit. Read it and change it under Tools, Plugin.
kubernetes: "1.36"
figure: {layers: [framework]}
plugins:
  - name: Gang
    code: |
      // Holds each member of a gang at Permit until all of them have a node.
      function permit(pod, node, others) {
        const { gang, "gang-size": size } = pod.metadata.labels;
        if (!gang) return true;

        const mates = others.filter(
          ({ metadata }) => metadata.namespace === pod.metadata.namespace && metadata.labels.gang === gang,
        );
        const placed = mates.filter((mate) => mate.spec.nodeName);
        if (placed.length + 1 >= Number(size)) {
          for (const mate of placed) mate.allow();
          return true;
        }

        // The first to find room calls the rest, who may be in Unschedulable.
        if (placed.length === 0) for (const mate of mates) mate.activate();
        return { status: "Wait", timeout: "30s" };
      }

      // A member that timed out sleeps until there may be more room.
      const events = [
        {
          resource: "Node",
          actions: ["Add"],
          when: "the new node is not cordoned",
          hint: (pod, before, node) => (node.spec?.unschedulable ? "QueueSkip" : "Queue"),
        },
      ];
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {kubernetes.io/hostname: node-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-b
      labels: {kubernetes.io/hostname: node-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
  - apiVersion: v1
    kind: Pod
    metadata: {name: worker-1, labels: {app: train, gang: train, gang-size: "3"}}
    spec:
      containers:
        - {name: main, image: train, resources: {requests: {cpu: 3, memory: 4Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: worker-2, labels: {app: train, gang: train, gang-size: "3"}}
    spec:
      containers:
        - {name: main, image: train, resources: {requests: {cpu: 3, memory: 4Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: worker-3, labels: {app: train, gang: train, gang-size: "3"}}
    spec:
      containers:
        - {name: main, image: train, resources: {requests: {cpu: 3, memory: 4Gi}}}
clusterWait: 5s
clusterExpect: {bound: false, count: 3}
steps:
  - note: Wait until Permit times out.
    wait: 40s
    expect:
      - {bound: false, count: 3}
      - {rejectedBy: Gang, count: 2}
  - note: Add a third node.
    apply:
      apiVersion: v1
      kind: Node
      metadata:
        name: node-c
        labels: {kubernetes.io/hostname: node-c, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    expect:
      - {node: node-a, count: 1}
      - {node: node-b, count: 1}
      - {node: node-c, count: 1}
