apiVersion: schedscope/v1
kind: Scenario
title: The cheapest victims make room
description: >-
  A pod that fits nowhere may evict pods of lower priority. It takes the node where the most
  important victim matters least.
kubernetes: "1.36"
cluster:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClassList
    items:
      - {metadata: {name: batch}, value: 100}
      - {metadata: {name: medium}, value: 500}
      - {metadata: {name: high}, value: 1000}
      - {metadata: {name: critical}, value: 2000}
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
      - metadata: {name: ledger}
        spec:
          nodeName: node-a
          priorityClassName: critical
          containers: [{name: app, image: ledger, resources: {requests: {cpu: 3}}}]
      - metadata: {name: web}
        spec:
          nodeName: node-b
          priorityClassName: medium
          containers: [{name: app, image: web, resources: {requests: {cpu: 3}}}]
      - metadata: {name: batch}
        spec:
          nodeName: node-c
          priorityClassName: batch
          containers: [{name: app, image: batch, resources: {requests: {cpu: 3}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: api}
    spec:
      priorityClassName: high
      containers: [{name: app, image: api, resources: {requests: {cpu: 3}}}]
clusterWait: 5s
clusterExpect:
  - {pod: api, nominatedNode: node-c, bound: false}
  - {pod: batch, terminating: true}
  - {terminating: true, count: 1}
steps:
  - note: Wait until the victim has shut down.
    expect: {pod: api, node: node-c}
controls:
  - label: priority of batch
    bind: {kind: PriorityClass, name: batch, path: value}
    slider: {min: 100, max: 1500, step: 100}
