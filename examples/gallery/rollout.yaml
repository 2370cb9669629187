apiVersion: schedscope/v1
kind: Scenario
title: A rollout needs room for its surge
description: >-
  With maxUnavailable 0, an old pod goes only after a new one is ready. On full nodes the new pod has
  nowhere to start.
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
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: app, image: "web:1", resources: {requests: {cpu: 3}}}]
steps:
  - note: Roll out a new image.
    patch:
      kind: Deployment
      name: web
      merge:
        spec:
          template:
            spec:
              containers: [{name: app, image: "web:2", resources: {requests: {cpu: 3}}}]
    expect:
      - {bound: true, terminating: false, count: 3}
      - {rejectedBy: NodeResourcesFit, count: 1}
controls:
  - label: maxUnavailable
    bind: {kind: Deployment, name: web, path: spec.strategy.rollingUpdate.maxUnavailable}
    slider: {min: 0, max: 2}
