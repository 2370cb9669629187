apiVersion: schedscope/v1
kind: Scenario
title: A toleration can run out
description: >-
  A NoExecute taint also evicts the pods that are already there: at once, or when their
  tolerationSeconds have passed.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: Node
    metadata: {name: node-a}
    status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: batch}
        spec:
          nodeName: node-a
          containers: [{name: app, image: batch}]
      - metadata: {name: web}
        spec:
          nodeName: node-a
          tolerations: [{key: outage, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]
          containers: [{name: app, image: web}]
      - metadata: {name: db}
        spec:
          nodeName: node-a
          tolerations: [{key: outage, operator: Exists, effect: NoExecute}]
          containers: [{name: app, image: db}]
steps:
  - note: Taint node-a, and let 20 seconds pass.
    patch: {kind: Node, name: node-a, merge: {spec: {taints: [{key: outage, effect: NoExecute}]}}}
    wait: 20s
    expect:
      - {pod: batch, terminating: true}
      - {terminating: false, count: 2}
  - note: Let two more minutes pass.
    wait: 2m
    expect:
      - {pod: web, count: 0}
      - {pod: db, terminating: false}
controls:
  - label: web tolerates it for
    bind: {kind: Pod, name: web, path: "spec.tolerations[0].tolerationSeconds"}
    slider: {min: 0, max: 120, step: 10, unit: s}
