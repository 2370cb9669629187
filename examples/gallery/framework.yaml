apiVersion: schedscope/v1
kind: Scenario
title: One pod's way through the framework
description: >-
  The scheduler is a row of extension points. At each one, plugins narrow the choice or act on it.
kubernetes: "1.36"
figure: {layers: [framework]}
cluster:
  # These nodes list no memory, so that cpu alone makes the score.
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        spec: {taints: [{key: gpu, effect: NoSchedule}]}
        status: {allocatable: {cpu: 8, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 1, pods: 110}}
      - metadata: {name: node-c}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-d}
        status: {allocatable: {cpu: 5, pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: api}
    spec:
      containers: [{name: app, image: api, resources: {requests: {cpu: 2}}}]
clusterExpect: {pod: api, node: node-d}
controls:
  - label: api requests
    bind: {kind: Pod, name: api, path: "spec.containers[0].resources.requests.cpu"}
    slider: {min: 1, max: 6, unit: cpu}
