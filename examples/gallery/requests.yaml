apiVersion: schedscope/v1
kind: Scenario
title: A pod needs room that nobody has requested
description: >-
  The scheduler adds up what the pods on a node request, not what they use. A new pod must fit
  into the rest.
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
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110}}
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
          containers: [{name: app, image: web, resources: {requests: {cpu: 3}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers: [{name: app, image: train, resources: {requests: {cpu: 3}}}]
clusterExpect: {pod: train, node: node-c}
controls:
  - label: train requests
    bind: {kind: Pod, name: train, path: "spec.containers[0].resources.requests.cpu"}
    slider: {min: 0.5, max: 6, step: 0.5, unit: cpu}
