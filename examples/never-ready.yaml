apiVersion: schedscope/v1
kind: Scenario
title: A pod that is never ready stalls its rollout
description: >-
  A rolling update removes an old pod only when a new one is ready. A broken version therefore holds
  one pod's room and replaces nothing. After ten minutes Kubernetes reports that, and does no more.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {kubernetes.io/hostname: node-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 8, memory: 16Gi, pods: 110}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web, version: v1}}
        spec:
          containers:
            - {name: main, image: app, resources: {requests: {cpu: 1, memory: 2Gi}}}
steps:
  - note: Roll out v2, whose readiness probe never passes.
    patch:
      kind: Deployment
      name: web
      merge:
        spec:
          template:
            metadata: {labels: {version: v2}, annotations: {schedscope.dev/ready-after: never}}
    wait: 11m
    expect:
      - {selector: {matchLabels: {version: v1}}, phase: Running, count: 2}
      - {selector: {matchLabels: {version: v2}}, phase: Running, count: 1}
  - note: Roll out v3, which is ready after 20 seconds.
    patch:
      kind: Deployment
      name: web
      merge:
        spec:
          template:
            metadata: {labels: {version: v3}, annotations: {schedscope.dev/ready-after: 20s}}
    expect:
      - {selector: {matchLabels: {version: v3}}, phase: Running, count: 2}
      - summary: {workloads: {Deployment/web: {fewestReady: 2}}}
