apiVersion: schedscope/v1
kind: Scenario
title: Pod affinity follows another pod
description: >-
  The pod must run near a pod that its selector matches. The topology key says what near means.
kubernetes: "1.36"
cluster:
  # These nodes list no memory, so that cpu alone makes the score.
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {zone: east, host: a}}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-b, labels: {zone: east, host: b}}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-c, labels: {zone: west, host: c}}
        status: {allocatable: {cpu: 4, pods: 110}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: cache, labels: {app: cache}}
        spec:
          nodeName: node-a
          containers: [{name: app, image: cache, resources: {requests: {cpu: 2}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: zone
              labelSelector: {matchLabels: {app: cache}}
      containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: web, node: node-b}
controls:
  - label: topologyKey
    bind:
      kind: Pod
      name: web
      path: spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey
    choice: [zone, host]
