apiVersion: schedscope/v1
kind: Scenario
title: Plugins that make a pod wait
description: >-
  Two scripted plugins. Licence leaves the pod Pending until a custom resource exists, and then wakes
  it with no backoff. Approval holds it at Permit, with its place on the node kept.
kubernetes: "1.36"
figure: {layers: [framework]}
plugins:
  - name: Licence
    reserve:
      status: Pending
      message: no licence yet
      until: {kind: Licence, name: solver}
    events:
      - {resource: licences.v1.example.com, actions: [Add], hint: Queue}
  - name: Approval
    permit: {status: Wait, timeout: 1m}
    events: []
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
    metadata: {name: solver, labels: {app: solver}}
    spec:
      containers:
        - {name: main, image: solver, resources: {requests: {cpu: 3, memory: 4Gi}}}
clusterExpect: {pod: solver, message: no licence yet}
steps:
  - note: Create the licence. The pod goes straight to Active, and then waits at Permit.
    apply: {apiVersion: example.com/v1, kind: Licence, metadata: {name: solver}}
    wait: 10s
    expect: {pod: solver, wokenBy: licences.v1.example.comAdd, bound: false}
  - note: Give the approval, and the binding goes ahead.
    permit: {name: solver, plugin: Approval}
    expect: {pod: solver, attempts: 0, node: node-a}
