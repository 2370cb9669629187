apiVersion: schedscope/v1
kind: Scenario
title: First filter, then score
description: >-
  Filters rule out the nodes that cannot take the pod. The rest get a score, and the highest wins.
kubernetes: "1.36"
cluster:
  # These nodes list no memory, so that cpu alone makes the score.
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-c}
        status: {allocatable: {cpu: 10, pods: 110}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: db}
        spec:
          nodeName: node-a
          containers: [{name: app, image: db, resources: {requests: {cpu: 3}}}]
      - metadata: {name: batch}
        spec:
          nodeName: node-c
          containers: [{name: app, image: batch, resources: {requests: {cpu: 5}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: api}
    spec:
      containers: [{name: app, image: api, resources: {requests: {cpu: 2}}}]
clusterExpect: {pod: api, node: node-b}
controls:
  - label: api requests
    bind: {kind: Pod, name: api, path: "spec.containers[0].resources.requests.cpu"}
    slider: {min: 1, max: 6, unit: cpu}
