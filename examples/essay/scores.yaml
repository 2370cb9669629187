apiVersion: schedscope/v1
kind: Scenario
title: The highest score wins
kubernetes: "1.36"
figure: {layers: [resources, scores]}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-b}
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
      - metadata: {name: shop-1}
        spec:
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: shop-1, node: node-a}
controls:
  - label: shop-1 requests
    bind: {kind: Pod, name: shop-1, path: "spec.containers[0].resources.requests.cpu"}
    slider: {min: 1, max: 3, unit: cpu}
