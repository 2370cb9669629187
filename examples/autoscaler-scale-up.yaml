apiVersion: schedscope/v1
kind: Scenario
title: Pending pods make a node group grow
description: >-
  The autoscaler packs the Pending pods onto imagined nodes, and asks the cloud for that many.
  A pod that would not fit on a new node either gets none.
kubernetes: "1.36"
cluster:
  - apiVersion: schedscope/v1
    kind: NodeGroup
    metadata: {name: general}
    spec: {size: 1, max: 5, shape: m5.xlarge}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - {name: main, image: web, resources: {requests: {cpu: 1500m, memory: 1Gi}}}
steps:
  - note: Scale web to 5. Two pods fit on a node, so the three Pending pods need two more nodes.
    patch: {kind: Deployment, name: web, merge: {spec: {replicas: 5}}}
    expect: {selector: {matchLabels: {app: web}}, bound: true, count: 5}
  - note: This pod wants all 4 cores. The platform reserves some, so no new node would help.
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: render}
      spec:
        containers:
          - {name: main, image: render, resources: {requests: {cpu: 4}}}
    expect: {pod: render, bound: false}
  - note: Add an empty group of larger machines. The autoscaler grows that one.
    apply:
      apiVersion: schedscope/v1
      kind: NodeGroup
      metadata: {name: large}
      spec: {size: 0, max: 2, shape: m5.2xlarge}
    expect: {pod: render, bound: true}
