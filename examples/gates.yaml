apiVersion: schedscope/v1
kind: Scenario
title: A gated pod is never tried
description: >-
  There is room for job, but its scheduling gate keeps it out of the Active queue. No
  event and no flush changes that; only removing the gate does.
kubernetes: "1.36"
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
    metadata: {name: job, labels: {app: job}}
    spec:
      schedulingGates: [{name: example.com/quota}]
      containers:
        - {name: main, image: job, resources: {requests: {cpu: 1, memory: 1Gi}}}
clusterExpect: {pod: job, queue: Gated, attempts: 0}
steps:
  - note: Add a second node.
    apply:
      apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
      status:
        allocatable: {cpu: 8, memory: 32Gi, pods: 110}
    expect: {pod: job, queue: Gated, attempts: 0}
  - note: Wait past the five-minute flush.
    wait: 6m
    expect: {pod: job, queue: Gated, attempts: 0}
  - note: Remove the gate.
    patch: {kind: Pod, name: job, merge: {spec: {schedulingGates: null}}}
    expect: {pod: job, attempts: 1, bound: true}
controls:
  - label: job has a gate
    bind: {kind: Pod, name: job, path: spec.schedulingGates}
    switch: {whenOn: [{name: example.com/quota}]}
