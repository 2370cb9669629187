apiVersion: schedscope/v1
kind: Scenario
title: maxSkew limits how uneven the zones get
description: >-
  With the new pod, a zone may have at most maxSkew more matching pods than the emptiest zone.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {zone: east}}
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b, labels: {zone: north}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c, labels: {zone: west}}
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
      - metadata: {name: db, labels: {app: db}}
        spec:
          nodeName: node-c
          containers: [{name: app, image: db, resources: {requests: {cpu: 2}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-4, labels: {app: web}}
    spec:
      topologySpreadConstraints:
        - topologyKey: zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {app: web}}
      containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: web-4, node: node-c}
controls:
  - label: maxSkew
    bind: {kind: Pod, name: web-4, path: "spec.topologySpreadConstraints[0].maxSkew"}
    slider: {min: 1, max: 3}
