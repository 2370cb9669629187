apiVersion: schedscope/v1
kind: Scenario
title: Anti-affinity keeps replicas apart
description: >-
  No replica may share a node with another. So there can be no more replicas than nodes, however
  much room is left.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {kubernetes.io/hostname: node-a}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b, labels: {kubernetes.io/hostname: node-b}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c, labels: {kubernetes.io/hostname: node-c}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 4
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector: {matchLabels: {app: db}}
          containers: [{name: app, image: db, resources: {requests: {cpu: 1}}}]
clusterExpect:
  - {bound: true, count: 3}
  - {pod: db-3, rejectedBy: InterPodAffinity}
controls:
  - label: replicas
    bind: {kind: StatefulSet, name: db, path: spec.replicas}
    slider: {min: 1, max: 4}
