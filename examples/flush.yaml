apiVersion: schedscope/v1
kind: Scenario
title: Only the five-minute flush finds this pod
description: >-
  The anti-affinity of recluse keeps crawler off the node. The hint of InterPodAffinity
  looks only at the Pending pod's own rules, and so misses the change. Kubernetes 1.36 fixes this.
kubernetes: "1.35"
figure: {layers: [queue]}
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {kubernetes.io/hostname: node-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
  - apiVersion: v1
    kind: Pod
    metadata: {name: recluse, labels: {app: recluse}}
    spec:
      nodeName: node-a
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {labelSelector: {matchLabels: {app: crawler}}, topologyKey: kubernetes.io/hostname}
      containers:
        - {name: main, image: recluse, resources: {requests: {cpu: 1, memory: 1Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: crawler, labels: {app: crawler}}
    spec:
      containers:
        - {name: main, image: crawler, resources: {requests: {cpu: 1, memory: 1Gi}}}
steps:
  - note: Delete recluse. Nothing is in the way now, but does crawler wake?
    delete: {kind: Pod, name: recluse}
    expect: {pod: crawler, woken: false}
  - note: Wait. After five minutes in Unschedulable, a pod is always retried.
    wait: 6m
    expect: {pod: crawler, wokenBy: UnschedulableTimeout, node: node-a}
