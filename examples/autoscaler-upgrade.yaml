apiVersion: schedscope/v1
kind: Scenario
title: A budget that allows no eviction stalls an upgrade
description: >-
  An upgrade boots a new node, drains an old one, and repeats. A budget that wants every replica
  allows no eviction, however much room there is.
kubernetes: "1.36"
cluster:
  - apiVersion: schedscope/v1
    kind: NodeGroup
    metadata: {name: general}
    spec: {size: 2, shape: m5.xlarge}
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
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}
steps:
  - note: Upgrade the group. The first drain cannot evict its pod.
    upgradeGroup: {name: general}
    expect: {node: [general-1, general-2], count: 2}
  - note: Add a replica. Now the budget can spare one pod at a time.
    patch: {kind: Deployment, name: web, merge: {spec: {replicas: 3}}}
    expect: {node: [general-3, general-4], count: 3}
