apiVersion: schedscope/v1
kind: Scenario
title: One pod and two nodes
kubernetes: "1.36"
figure: {layers: [resources]}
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
          containers: [{name: app, image: db, resources: {requests: {cpu: 6}}}]
clusterExpect: {pod: db, node: node-b}
controls:
  - label: db requests
    bind: {kind: Pod, name: db, path: "spec.containers[0].resources.requests.cpu"}
    slider: {min: 1, max: 10, unit: cpu}
