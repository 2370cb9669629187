apiVersion: schedscope/v1
kind: Scenario
title: Which zones count?
description: >-
  By default a zone counts even if its taints keep the pod out. It stays empty, and holds the others
  back. With nodeTaintsPolicy Honor it is left out.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {zone: east}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b, labels: {zone: north}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c, labels: {zone: west}}
        spec: {taints: [{key: maintenance, effect: NoSchedule}]}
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
          nodeName: node-b
          containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-4, labels: {app: web}}
    spec:
      topologySpreadConstraints:
        - topologyKey: zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor
          labelSelector: {matchLabels: {app: web}}
      containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: web-4, node: node-b}
controls:
  - label: nodeTaintsPolicy
    bind: {kind: Pod, name: web-4, path: "spec.topologySpreadConstraints[0].nodeTaintsPolicy"}
    choice: [Honor, Ignore]
