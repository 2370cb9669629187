apiVersion: schedscope/v1
kind: Scenario
title: A binding fails, and its place goes to another pod
description: >-
  The scheduler counts a pod on its node before the API server has agreed. If the binding then
  fails, it forgets the pod and tells the queue, as if the pod had been deleted.
kubernetes: "1.36"
figure: {layers: [framework]}
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {kubernetes.io/hostname: node-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
steps:
  - note: Make the next binding slow.
    fault: {type: SlowBind, duration: 3s}
  - note: Make it fail, too.
    fault: {type: FailBind}
  - note: Create two pods, with room for only one.
    apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: first, labels: {app: first}}
        spec: &large
          containers:
            - {name: main, image: app, resources: {requests: {cpu: 3, memory: 4Gi}}}
      - apiVersion: v1
        kind: Pod
        metadata: {name: second, labels: {app: second}}
        spec: *large
    expect:
      - {pod: second, node: node-a}
      - {pod: first, message: Insufficient cpu}
  - note: The second pod took the place. Add a node for the first.
    apply:
      apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    expect: {pod: first, node: node-b}
