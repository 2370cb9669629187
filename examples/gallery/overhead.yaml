apiVersion: schedscope/v1
kind: Scenario
title: The sandbox needs room too
description: >-
  A RuntimeClass can name an overhead. It is added to the request of every pod that uses the class.
kubernetes: "1.36"
cluster:
  - apiVersion: node.k8s.io/v1
    kind: RuntimeClass
    metadata: {name: microvm}
    handler: microvm
    overhead: {podFixed: {cpu: 1}}
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: db}
        spec:
          nodeName: node-a
          containers: [{name: app, image: db, resources: {requests: {cpu: 3}}}]
      - metadata: {name: cache}
        spec:
          nodeName: node-b
          containers: [{name: app, image: cache, resources: {requests: {cpu: 2}}}]
      - metadata: {name: web}
        spec:
          nodeName: node-c
          containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: build}
    spec:
      runtimeClassName: microvm
      containers: [{name: app, image: build, resources: {requests: {cpu: 2}}}]
clusterExpect: {pod: build, requests: {cpu: 3}, node: node-c}
controls:
  - label: overhead
    bind: {kind: RuntimeClass, name: microvm, path: overhead.podFixed.cpu}
    slider: {min: 0, max: 2, step: 0.25, unit: cpu}
