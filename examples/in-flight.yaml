apiVersion: schedscope/v1
kind: Scenario
title: An event in the middle of an attempt
description: >-
  A cycle decides from the cluster as it was when the cycle began. An event that arrives
  meanwhile is kept, and checked for the pod when the attempt fails.
kubernetes: "1.36"
figure: {layers: [queue]}
# Not node-lifecycle: its taint would follow the cordon, and make two changes of one.
controllers: [workloads, kubelet, volume-binder, provisioner, claims, autoscaler]
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {kubernetes.io/hostname: node-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    spec:
      unschedulable: true
    status:
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
steps:
  - note: Create a pod, and stop the clock 1 ms into its attempt.
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web, labels: {app: web}}
      spec:
        containers:
          - {name: main, image: web, resources: {requests: {cpu: 1, memory: 1Gi}}}
    wait: 1ms
    expect: {pod: web, attempts: 1, bound: false}
  - note: Uncordon the node now, too late for this attempt.
    patch: {kind: Node, name: node-a, merge: {spec: {unschedulable: false}}}
    expect: {pod: web, attempts: 1, node: node-a}
