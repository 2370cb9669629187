apiVersion: schedscope/v1
kind: Scenario
title: A refused pod never reaches the scheduler
description: >-
  The API server checks a pod before it stores it. A pod that it refuses is not Pending: it does not
  exist, however much room the nodes have.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {kubernetes.io/hostname: node-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 8, memory: 16Gi, pods: 110}
  - apiVersion: v1
    kind: LimitRange
    metadata: {name: small}
    spec:
      limits:
        - {type: Container, max: {cpu: 2}}
steps:
  - note: Create a pod with 4 CPUs, where a LimitRange allows 2.
    apply: &web
      apiVersion: v1
      kind: Pod
      metadata: {name: web, labels: {app: web}}
      spec:
        containers:
          - {name: main, image: app, resources: {limits: {cpu: 4, memory: 4Gi}}}
    refused: LimitRange
    expect: {pod: web, count: 0}
  - note: Delete the LimitRange. Nothing is retried, because no pod is Pending.
    delete: {kind: LimitRange, name: small}
    expect: {pod: web, count: 0}
  - note: Create the same pod again.
    apply: *web
    expect: {pod: web, node: node-a}
