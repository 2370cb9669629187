apiVersion: schedscope/v1
kind: Scenario
title: An empty zone can block a spread
description: >-
  Replicas may differ by one between zones. A cordoned zone still counts as a zone with
  none, so the others cannot run ahead of it.
kubernetes: "1.36"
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
        topology.kubernetes.io/zone: north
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
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
steps:
  - note: Create three replicas, spread over the zones with maxSkew 1.
    apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 3
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            topologySpreadConstraints:
              - maxSkew: 1
                topologyKey: topology.kubernetes.io/zone
                whenUnsatisfiable: DoNotSchedule
                labelSelector: {matchLabels: {app: web}}
            containers:
              - {name: main, image: web, resources: {requests: {cpu: 1, memory: 2Gi}}}
    expect:
      - {node: node-a, count: 1}
      - {node: node-b, count: 1}
      - {rejectedBy: [NodeUnschedulable, PodTopologySpread], count: 1}
  - note: Two nodes have room, yet one replica is Pending. Open the third zone.
    patch: {kind: Node, name: node-c, merge: {spec: {unschedulable: false}}}
    expect: {node: node-c, count: 1}
