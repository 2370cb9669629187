apiVersion: schedscope/v1
kind: Scenario
title: A pod requests its busiest moment
description: >-
  An init container ends before the app starts, so only the larger of the two counts. A sidecar
  runs beside both, so it is added.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 2, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 3, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: shop}
    spec:
      initContainers:
        - {name: proxy, image: proxy, restartPolicy: Always, resources: {requests: {cpu: 1}}}
        - {name: migrate, image: migrate, resources: {requests: {cpu: 3}}}
      containers:
        - {name: app, image: shop, resources: {requests: {cpu: 2}}}
clusterExpect: {pod: shop, requests: {cpu: 4}, node: node-c}
controls:
  - label: migrate requests
    bind: {kind: Pod, name: shop, path: "spec.initContainers[1].resources.requests.cpu"}
    slider: {min: 1, max: 4, step: 0.5, unit: cpu}
