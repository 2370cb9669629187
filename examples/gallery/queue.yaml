apiVersion: schedscope/v1
kind: Scenario
title: A pod is retried only when something could help
description: >-
  A pod that fits nowhere is not tried again and again. An event wakes it, and only if the plugin
  that rejected it sees a chance.
kubernetes: "1.36"
figure: {layers: [queue]}
cluster:
  - apiVersion: v1
    kind: Node
    metadata: {name: node-a}
    status: {allocatable: {cpu: 2, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers: [{name: app, image: train, resources: {requests: {cpu: 3}}}]
clusterExpect: {pod: train, queue: Unschedulable}
steps:
  - note: Add node-b.
    apply:
      apiVersion: v1
      kind: Node
      metadata: {name: node-b}
      status: {allocatable: {cpu: 2, memory: 16Gi, pods: 110}}
    expect: {pod: train, woken: false, attempts: 0}
controls:
  - label: node-b has
    bind: {kind: Node, name: node-b, path: status.allocatable.cpu}
    slider: {min: 1, max: 4, unit: cpu}
