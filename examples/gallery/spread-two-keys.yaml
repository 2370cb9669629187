apiVersion: schedscope/v1
kind: Scenario
title: Two constraints must both hold
description: >-
  One constraint spreads the pods over zones, and one over nodes. An empty node is not enough if
  its zone is ahead.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {zone: east, kubernetes.io/hostname: node-a}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b, labels: {zone: east, kubernetes.io/hostname: node-b}}
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c, labels: {zone: west, kubernetes.io/hostname: node-c}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-d, labels: {zone: west, kubernetes.io/hostname: node-d}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: web-1, labels: {app: web}}
        spec:
          nodeName: node-a
          containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
      - metadata: {name: web-2, labels: {app: web}}
        spec:
          nodeName: node-a
          containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
      - metadata: {name: web-3, labels: {app: web}}
        spec:
          nodeName: node-c
          containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-4, labels: {app: web}}
    spec:
      topologySpreadConstraints:
        - topologyKey: zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {app: web}}
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {app: web}}
      containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: web-4, node: node-d}
controls:
  - label: maxSkew of zones
    bind: {kind: Pod, name: web-4, path: "spec.topologySpreadConstraints[0].maxSkew"}
    slider: {min: 1, max: 3}
