apiVersion: schedscope/v1
kind: Scenario
title: Free room on two nodes does not add up
kubernetes: "1.36"
figure: {layers: [resources], pod: import}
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
      - metadata: {name: files}
        spec:
          nodeName: node-a
          containers: [{name: app, image: files, resources: {requests: {cpu: 1}}}]
      - metadata: {name: db}
        spec:
          nodeName: node-b
          containers: [{name: app, image: db, resources: {requests: {cpu: 6}}}]
      - metadata: {name: import}
        spec:
          containers: [{name: app, image: import, resources: {requests: {cpu: 4}}}]
clusterExpect: {pod: import, bound: false, message: 2 Insufficient cpu}
controls:
  - label: db requests
    bind: {kind: Pod, name: db, path: "spec.containers[0].resources.requests.cpu"}
    slider: {min: 2, max: 8, unit: cpu}
