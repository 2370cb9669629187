apiVersion: schedscope/v1
kind: Scenario
title: The message names only the first problem
description: >-
  Filters stop at a node's first rejection. The pod train hears about a taint, and nothing
  of the cpu shortage behind it.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: gpu-node
      labels: {kubernetes.io/hostname: gpu-node, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    spec:
      taints: [{key: gpu, effect: NoSchedule}]
    status:
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
  - apiVersion: v1
    kind: Pod
    metadata: {name: notebook, labels: {app: notebook}}
    spec:
      nodeName: gpu-node
      tolerations: [{key: gpu, operator: Exists}]
      containers:
        - {name: main, image: notebook, resources: {requests: {cpu: 3, memory: 4Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: train, labels: {app: train}}
    spec:
      containers:
        - {name: main, image: train, resources: {requests: {cpu: 2, memory: 4Gi}}}
clusterExpect: {pod: train, rejectedBy: TaintToleration}
steps:
  - note: Remove the taint, and read the new message.
    patch: {kind: Node, name: gpu-node, merge: {spec: {taints: null}}}
    expect: {pod: train, rejectedBy: NodeResourcesFit, message: Insufficient cpu}
  - note: Free the cpu.
    delete: {kind: Pod, name: notebook}
    expect: {pod: train, node: gpu-node}
