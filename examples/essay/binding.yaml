apiVersion: schedscope/v1
kind: Scenario
title: The room is taken before the binding is done
kubernetes: "1.36"
figure: {layers: [resources], pod: sync}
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
  - note: Something will go wrong with the binding of sms.
    fault: {type: SlowBind, name: sms, duration: 10s}
  - note: Create sms, and then sync. Both need the fast disk of node-a.
    apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: sms}
        spec:
          nodeSelector: {disk: ssd}
          containers: [{name: app, image: sms, resources: {requests: {cpu: 2}}}]
      - apiVersion: v1
        kind: Pod
        metadata: {name: sync}
        spec:
          nodeSelector: {disk: ssd}
          containers: [{name: app, image: sync, resources: {requests: {cpu: 2}}}]
    wait: 1s
    expect:
      - {pod: sms, bound: false, attempts: 1}
      - {pod: sync, queue: Unschedulable, message: Insufficient cpu}
controls:
  - label: the binding of sms
    bind: steps[0].fault
    choice:
      - {label: is slow, value: {type: SlowBind, name: sms, duration: 10s}}
      - {label: fails, value: {type: FailBind, name: sms}}
