apiVersion: schedscope/v1
kind: Scenario
title: A nodeSelector asks for a label
description: A node can take the pod only if it has the label, with exactly that value.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {disk: hdd}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b, labels: {disk: ssd}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db}
    spec:
      nodeSelector: {disk: ssd}
      containers: [{name: app, image: db, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: db, node: node-b}
controls:
  - label: db asks for disk
    bind: {kind: Pod, name: db, path: spec.nodeSelector.disk}
    choice: [ssd, hdd, nvme]
