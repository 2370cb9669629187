apiVersion: schedscope/v1
kind: Scenario
title: The heavier preference wins
description: >-
  A preference rules out no node. Each one that a node meets adds its weight to the node's score.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {zone: west, disk: ssd}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b, labels: {zone: east, disk: hdd}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c, labels: {zone: west, disk: hdd}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db}
    spec:
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}
            - weight: 50
              preference: {matchExpressions: [{key: zone, operator: In, values: [east]}]}
      containers: [{name: app, image: db, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: db, node: node-a}
controls:
  - label: weight of disk=ssd
    bind:
      kind: Pod
      name: db
      path: spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].weight
    slider: {min: 10, max: 100, step: 10}
