apiVersion: schedscope/v1
kind: Scenario
title: A cordoned node wakes the pod it rejected
description: >-
  The pod train needs 3 cpu. Two nodes are too full and the third is cordoned, so it
  waits in Unschedulable until something changes.
kubernetes: "1.36"
figure: {layers: [queue]}
# Not node-lifecycle: its taint would follow the cordon, and make two changes of one.
controllers: [workloads, kubelet, volume-binder, provisioner, claims, autoscaler]
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels:
        kubernetes.io/hostname: node-a
        topology.kubernetes.io/zone: east
        kubernetes.io/os: linux
        kubernetes.io/arch: amd64
    status:
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-b
      labels:
        kubernetes.io/hostname: node-b
        topology.kubernetes.io/zone: east
        kubernetes.io/os: linux
        kubernetes.io/arch: amd64
    status:
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-c
      labels:
        kubernetes.io/hostname: node-c
        topology.kubernetes.io/zone: west
        kubernetes.io/os: linux
        kubernetes.io/arch: amd64
    spec:
      unschedulable: true
    status:
      allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-1, labels: {app: web}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: web, resources: {requests: {cpu: 1, memory: 2Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-2, labels: {app: web}}
    spec:
      nodeName: node-b
      containers:
        - {name: main, image: web, resources: {requests: {cpu: 1, memory: 2Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db, labels: {app: db}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: db, resources: {requests: {cpu: 2, memory: 8Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: cache, labels: {app: cache}}
    spec:
      nodeName: node-b
      containers:
        - {name: main, image: cache, resources: {requests: {cpu: 500m, memory: 6Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: train, labels: {app: train}}
    spec:
      containers:
        - {name: main, image: train, resources: {requests: {cpu: 3, memory: 4Gi}}}
clusterExpect: {pod: train, queue: Unschedulable, rejectedBy: [NodeResourcesFit, NodeUnschedulable]}
steps:
  - note: Uncordon node-c, and follow the event to the Pending pod.
    patch: {kind: Node, name: node-c, merge: {spec: {unschedulable: false}}}
    expect: {pod: train, wokenBy: NodeUpdateNodeTaint, node: node-c}
