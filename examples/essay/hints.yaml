apiVersion: schedscope/v1
kind: Scenario
title: Only a useful event wakes a pod
kubernetes: "1.36"
figure: {layers: [queue]}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {disk: ssd, zone: east}}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-b, labels: {disk: hdd, zone: west}}
        status: {allocatable: {cpu: 8, pods: 110}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: db}
        spec:
          nodeName: node-b
          containers: [{name: app, image: db, resources: {requests: {cpu: 4}}}]
      - metadata: {name: files}
        spec:
          nodeName: node-a
          containers: [{name: app, image: files, resources: {requests: {cpu: 1}}}]
      - metadata: {name: shop-1, labels: {app: shop}}
        spec:
          nodeName: node-b
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
      - metadata: {name: shop-2, labels: {app: shop}}
        spec:
          nodeName: node-b
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
      - metadata: {name: shop-3, labels: {app: shop}}
        spec:
          nodeName: node-a
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
      - metadata: {name: stats}
        spec:
          containers: [{name: app, image: stats, resources: {requests: {cpu: 4}}}]
steps:
  - note: Add node-d.
    apply:
      apiVersion: v1
      kind: Node
      metadata: {name: node-d}
      status: {allocatable: {cpu: 2, pods: 110}}
    expect: {pod: stats, woken: false, attempts: 0}
controls:
  - label: node-d has
    bind: {kind: Node, name: node-d, path: status.allocatable.cpu}
    slider: {min: 1, max: 6, unit: cpu}
