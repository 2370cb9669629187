apiVersion: schedscope/v1
kind: Scenario
title: Four events, and only one wakes the pod
description: >-
  The pod report is short of cpu. An event wakes it only if the plugin that rejected it
  subscribes to that event, and then says that it could help.
kubernetes: "1.36"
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
    metadata: {name: batch, labels: {app: batch}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: batch, resources: {requests: {cpu: 3, memory: 4Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: report, labels: {app: report}}
    spec:
      containers:
        - {name: main, image: report, resources: {requests: {cpu: 2, memory: 2Gi}}}
steps:
  - note: Annotate the node. Does any plugin care about annotations?
    patch: {kind: Node, name: node-a, merge: {metadata: {annotations: {schedscope.dev/owner: platform}}}}
    expect: {pod: report, woken: false}
  - note: Label the node. Some plugins subscribe to labels, but which?
    patch: {kind: Node, name: node-a, merge: {metadata: {labels: {disk: ssd}}}}
    expect: {pod: report, woken: false}
  - note: Add a node with 1 cpu. This time NodeResourcesFit is asked.
    apply:
      apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
      status:
        allocatable: {cpu: 1, memory: 4Gi, pods: 110}
    expect: {pod: report, woken: false}
  - note: Delete batch, which holds 3 of the 4 cpu.
    delete: {kind: Pod, name: batch}
    expect: {pod: report, woken: true, attempts: 1, node: node-a}
