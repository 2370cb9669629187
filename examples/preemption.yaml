apiVersion: schedscope/v1
kind: Scenario
title: Preemption makes room, and then waits
description: >-
  A pod of higher priority evicts as little as it can. It is only nominated to the node,
  and is bound once its victim has really gone.
kubernetes: "1.36"
controllers: [] # With no kubelet, the victim stays until a step removes it.
cluster:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: critical}
    value: 1000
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
    metadata: {name: batch-1, labels: {app: batch}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: batch, resources: {requests: {cpu: 2, memory: 4Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: batch-2, labels: {app: batch}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: batch, resources: {requests: {cpu: 2, memory: 4Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: report, labels: {app: report}}
    spec:
      nodeName: node-b
      containers:
        - {name: main, image: report, resources: {requests: {cpu: 3, memory: 4Gi}}}
steps:
  - note: Create api, which has priority 1000 and needs 3 cpu. Who must go?
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: api, labels: {app: api}}
      spec:
        priorityClassName: critical
        containers:
          - {name: main, image: api, resources: {requests: {cpu: 3, memory: 4Gi}}}
    expect:
      - {pod: api, nominatedNode: node-b, bound: false}
      - {pod: report, terminating: true}
      - {terminating: true, count: 1}
  - note: The victim is still shutting down. Remove it, as its kubelet would.
    delete: {kind: Pod, name: report}
    expect: {pod: api, node: node-b}
