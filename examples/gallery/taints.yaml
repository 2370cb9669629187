apiVersion: schedscope/v1
kind: Scenario
title: Every taint needs a toleration
description: A taint keeps pods off a node. A pod gets in only if it tolerates all the node's taints.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        spec: {taints: [{key: spot, effect: NoSchedule}]}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b}
        spec: {taints: [{key: gpu, effect: NoSchedule}]}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c}
        spec: {taints: [{key: gpu, effect: NoSchedule}, {key: spot, effect: NoSchedule}]}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      tolerations: [{key: gpu, operator: Exists}]
      containers: [{name: app, image: train, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: train, node: node-b}
controls:
  - label: train tolerates
    bind: {kind: Pod, name: train, path: spec.tolerations}
    choice:
      - {label: nothing}
      - {label: gpu, value: [{key: gpu, operator: Exists}]}
      - {label: spot, value: [{key: spot, operator: Exists}]}
      - {label: both, value: [{key: gpu, operator: Exists}, {key: spot, operator: Exists}]}
