apiVersion: schedscope/v1
kind: Scenario
title: A zone is lost
description: >-
  Nothing moves for five minutes, since pods tolerate an unreachable node for that long. Only then
  is there a Pending pod for the autoscaler to see.
kubernetes: "1.36"
cluster:
  - apiVersion: schedscope/v1
    kind: NodeGroup
    metadata: {name: general}
    spec: {size: 3, max: 6, zones: [a, b, c], shape: m5.xlarge}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 6
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - {name: main, image: web, resources: {requests: {cpu: 1500m, memory: 1Gi}}}
steps:
  - note: Lose zone a. Its pods are replaced, and wait for a new node in another zone.
    loseZone: {zone: a}
    expect:
      - {node: general-1, terminating: true, count: 2}
      - {node: general-4, count: 2}
