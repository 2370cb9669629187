apiVersion: schedscope/v1
kind: Scenario
title: The scheduler decides once
kubernetes: "1.36"
figure: {layers: [taints]}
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
steps:
  - note: node-b gets a taint. The scheduler does nothing.
    patch: {kind: Node, name: node-b, merge: {spec: {taints: [{key: repair, effect: NoSchedule}]}}}
    wait: 5s
    expect: {node: node-b, terminating: false, count: 3}
controls:
  - label: effect of the taint
    bind: steps[0].patch.merge.spec.taints[0].effect
    choice: [NoSchedule, NoExecute]
