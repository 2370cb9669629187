apiVersion: schedscope/v1
kind: Scenario
title: One pod can keep a nearly empty node
description: >-
  The autoscaler removes a node after ten minutes at half use or less, if its pods can move. A pod
  that no controller would make again cannot.
kubernetes: "1.36"
cluster:
  - apiVersion: schedscope/v1
    kind: NodeGroup
    metadata: {name: general}
    spec: {size: 3, min: 1, shape: m5.xlarge}
  - apiVersion: v1
    kind: Pod
    metadata: {name: debug, labels: {app: debug}}
    spec:
      nodeName: general-1
      containers:
        - {name: main, image: shell, resources: {requests: {cpu: 100m}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - {name: main, image: web, resources: {requests: {cpu: 1500m, memory: 1Gi}}}
steps:
  - note: Wait. The pod on general-2 fits elsewhere, so that node goes. The pod debug keeps general-1.
    wait: 12m
    expect:
      - {node: general-2, count: 0}
      - {pod: debug, node: general-1}
