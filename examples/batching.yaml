apiVersion: schedscope/v1
kind: Scenario
title: Equal pods share one ranking
description: >-
  Each worker fills a node. The first is scored on every node. The next ones take the next nodes from
  its ranking, and are not scored at all. This is opportunistic batching. It needs a profile without
  default spread constraints.
kubernetes: "1.36"
scheduler:
  profiles:
    - pluginConfig:
        - {name: PodTopologySpread, args: {defaultingType: List}}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 7, memory: 28Gi, pods: 110}}
      - metadata: {name: node-c}
        status: {allocatable: {cpu: 5, memory: 20Gi, pods: 110}}
      - metadata: {name: node-d}
        status: {allocatable: {cpu: 6, memory: 24Gi, pods: 110}}
steps:
  - note: Three equal workers arrive together.
    apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: worker-1, labels: {app: worker}}
        spec: &worker
          containers:
            - {name: main, image: worker, resources: {requests: {cpu: 4, memory: 8Gi}}}
      - {apiVersion: v1, kind: Pod, metadata: {name: worker-2, labels: {app: worker}}, spec: *worker}
      - {apiVersion: v1, kind: Pod, metadata: {name: worker-3, labels: {app: worker}}, spec: *worker}
    expect:
      - {pod: worker-1, node: node-b}
      - {pod: worker-2, node: node-d}
      - {pod: worker-3, node: node-c}
