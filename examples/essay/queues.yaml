apiVersion: schedscope/v1
kind: Scenario
title: A pod that fits nowhere waits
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
clusterWait: 1m
clusterExpect: {pod: stats, queue: Unschedulable, attempts: 1}
controls:
  - label: time that has passed
    bind: clusterWait
    slider: {min: 1m, max: 12m}
