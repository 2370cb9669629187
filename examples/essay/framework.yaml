apiVersion: schedscope/v1
kind: Scenario
title: Every pod takes the same path
kubernetes: "1.36"
figure: {layers: [framework, resources]}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {disk: ssd, zone: east}}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-b, labels: {disk: hdd, zone: west}}
        status: {allocatable: {cpu: 8, pods: 110}}
      - metadata: {name: node-c, labels: {disk: ssd, zone: west}}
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
      - metadata: {name: sms}
        spec:
          containers: [{name: app, image: sms, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: sms, node: [node-a, node-b]}
controls:
  - label: sms requests
    bind: {kind: Pod, name: sms, path: "spec.containers[0].resources.requests.cpu"}
    slider: {min: 1, max: 3, unit: cpu}
