apiVersion: schedscope/v1
kind: Scenario
title: The room is free only when the victim has gone
kubernetes: "1.36"
figure: {layers: [resources], pod: wallet}
cluster:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClassList
    items:
      - {metadata: {name: batch}, value: 100}
      - {metadata: {name: shop}, value: 500}
      - {metadata: {name: wallet}, value: 800}
      - {metadata: {name: data}, value: 1000}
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
      - metadata: {name: files}
        spec:
          nodeName: node-a
          priorityClassName: data
          containers: [{name: app, image: files, resources: {requests: {cpu: 1}}}]
      - metadata: {name: shop-3, labels: {app: shop}}
        spec:
          nodeName: node-a
          priorityClassName: shop
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
      - metadata: {name: sms}
        spec:
          nodeName: node-a
          priorityClassName: shop
          containers: [{name: app, image: sms, resources: {requests: {cpu: 2}}}]
      - metadata: {name: db}
        spec:
          nodeName: node-b
          priorityClassName: data
          containers: [{name: app, image: db, resources: {requests: {cpu: 4}}}]
      - metadata: {name: shop-1, labels: {app: shop}}
        spec:
          nodeName: node-b
          priorityClassName: shop
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
      - metadata: {name: shop-2, labels: {app: shop}}
        spec:
          nodeName: node-b
          priorityClassName: shop
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
      - metadata: {name: sync}
        spec:
          nodeName: node-b
          priorityClassName: batch
          containers: [{name: app, image: sync, resources: {requests: {cpu: 2}}}]
      - metadata: {name: wallet}
        spec:
          priorityClassName: wallet
          containers: [{name: app, image: wallet, resources: {requests: {cpu: 2}}}]
clusterWait: 1s
steps:
  - note: wallet waits while sync shuts down.
    wait: 15s
    expect:
      - {pod: wallet, nominatedNode: node-b, bound: false}
      - {pod: sync, terminating: true}
controls:
  - label: time that has passed
    bind: steps[0].wait
    slider: {min: 5s, max: 45s, step: 10s}
