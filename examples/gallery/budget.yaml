apiVersion: schedscope/v1
kind: Scenario
title: A budget refuses one eviction too many
description: >-
  An eviction is a request. The API server refuses it if too few pods of a budget would be left.
kubernetes: "1.36"
cluster:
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
      - metadata: {name: web-1, labels: {app: web}}
        spec:
          nodeName: node-a
          containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
      - metadata: {name: web-2, labels: {app: web}}
        spec:
          nodeName: node-b
          containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
      - metadata: {name: web-3, labels: {app: web}}
        spec:
          nodeName: node-c
          containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}
steps:
  - note: Evict web-1.
    evict: {name: web-1}
    wait: 1s
    expect: {pod: web-1, terminating: true}
  - note: Evict web-2 as well.
    evict: {name: web-2}
    wait: 1s
    refused: true
    expect: {pod: web-2, terminating: false}
controls:
  - label: minAvailable
    bind: {kind: PodDisruptionBudget, name: web, path: spec.minAvailable}
    slider: {min: 1, max: 3}
