apiVersion: schedscope/v1
kind: Scenario
title: A node must pass every filter
kubernetes: "1.36"
figure: {layers: [resources, selectors]}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {disk: ssd}}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-b, labels: {disk: hdd}}
        status: {allocatable: {cpu: 8, pods: 110}}
      - metadata: {name: node-c, labels: {disk: ssd}}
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
      - metadata: {name: import}
        spec:
          nodeSelector: {disk: ssd}
          containers: [{name: app, image: import, resources: {requests: {cpu: 4}}}]
clusterExpect: {pod: import, node: node-c}
controls:
  - label: the disk of node-c
    bind: {kind: Node, name: node-c, path: metadata.labels.disk}
    choice: [ssd, hdd]
