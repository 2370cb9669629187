apiVersion: schedscope/v1
kind: Scenario
title: A toleration can run out
description: >-
  A NoExecute taint also evicts the pods that are already there, each when its tolerationSeconds
  have passed. These taints came 30 seconds ago.
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        spec: {taints: [{key: outage, effect: NoExecute}]}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b}
        spec: {taints: [{key: outage, effect: NoExecute}]}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: web}
        spec:
          nodeName: node-a
          tolerations: [{key: outage, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]
          containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
      - metadata: {name: db}
        spec:
          nodeName: node-b
          tolerations: [{key: outage, operator: Exists, effect: NoExecute}]
          containers: [{name: app, image: db, resources: {requests: {cpu: 1}}}]
clusterWait: 30s
clusterExpect: {terminating: false, count: 2}
steps:
  - note: Let two more minutes pass.
    wait: 2m
    expect:
      - {pod: web, count: 0}
      - {pod: db, node: node-b, terminating: false}
controls:
  - label: web tolerates it for
    bind: {kind: Pod, name: web, path: "spec.tolerations[0].tolerationSeconds"}
    slider: {min: 10, max: 120, step: 10, unit: s}
