apiVersion: schedscope/v1
kind: Scenario
title: A pod can wait at Permit
description: >-
  A Permit plugin can hold a pod after its node is chosen. The pod keeps its place there until it is
  approved, or its time is up. This one came 20 seconds ago.
kubernetes: "1.36"
figure: {layers: [framework]}
plugins:
  - name: Approval
    permit: {status: Wait, timeout: 60s}
    events: []
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 2, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: deploy}
    spec:
      containers: [{name: app, image: deploy, resources: {requests: {cpu: 3}}}]
clusterWait: 20s
clusterExpect: {pod: deploy, bound: false, attempts: 1}
controls:
  - label: timeout
    bind: plugins[0].permit.timeout
    slider: {min: 10s, max: 60s, step: 5s}
