apiVersion: schedscope/v1
kind: Scenario
title: Each failure doubles the wait
kubernetes: "1.36"
figure: {layers: [queue, selectors]}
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
  - note: The API server will fail every binding of sms for a while.
    fault: {type: FailBind, name: sms, times: 6, error: ServiceUnavailable}
  - note: Create sms.
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: sms}
      spec:
        containers: [{name: app, image: sms, resources: {requests: {cpu: 1}}}]
    wait: 1s
    expect: {pod: sms, queue: Backoff, attempts: 1}
controls:
  - label: failures so far
    bind: steps[1].wait
    # Each is one second after an attempt.
    choice:
      - {label: "1", value: 1s}
      - {label: "2", value: 3s}
      - {label: "3", value: 6s}
      - {label: "4", value: 11s}
      - {label: "5", value: 20s}
      - {label: "6", value: 31s}
