apiVersion: schedscope/v1
kind: Scenario
title: A node must meet every expression
description: >-
  Required node affinity can list several values, or forbid them. All the expressions of one term
  must hold on the same node.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {zone: east, disk: hdd}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b, labels: {zone: west, disk: ssd}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c, labels: {zone: north, disk: ssd}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: zone, operator: In, values: [east, west]}
                  - {key: disk, operator: In, values: [ssd]}
      containers: [{name: app, image: db, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: db, node: node-b}
controls:
  - label: operator for zone
    bind:
      kind: Pod
      name: db
      path: spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].operator
    choice: [In, NotIn]
