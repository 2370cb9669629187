apiVersion: schedscope/v1
kind: Scenario
title: A taint keeps pods away
kubernetes: "1.36"
figure: {layers: [resources, selectors, taints]}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {disk: ssd}}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-b, labels: {disk: hdd}}
        status: {allocatable: {cpu: 8, pods: 110}}
      - metadata: {name: node-c, labels: {disk: ssd}}
        spec: {taints: [{key: gpu, effect: NoSchedule}]}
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
clusterExpect: {pod: import, rejectedBy: [NodeAffinity, NodeResourcesFit, TaintToleration]}
controls:
  - label: import tolerates gpu
    bind: {kind: Pod, name: import, path: spec.tolerations}
    switch: {whenOn: [{key: gpu, operator: Exists}]}
