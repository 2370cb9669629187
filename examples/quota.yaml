apiVersion: schedscope/v1
kind: Scenario
title: A full quota stalls a rollout
description: >-
  A rolling update first adds a pod. If the namespace's quota has no room for it, that pod is never
  made. No pod is Pending, and the node has room, but the rollout does not move.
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
    kind: ResourceQuota
    metadata: {name: team}
    spec:
      hard: {requests.cpu: 2}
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
  - note: Roll out v2. The two old pods use the whole quota of 2 CPUs.
    patch:
      kind: Deployment
      name: web
      merge: {spec: {template: {metadata: {labels: {version: v2}}}}}
    wait: 1m
    expect: {selector: {matchLabels: {version: v2}}, count: 0}
  - note: Raise the quota to 3 CPUs. The ReplicaSet finds out at its next retry.
    patch: {kind: ResourceQuota, name: team, merge: {spec: {hard: {requests.cpu: 3}}}}
    expect:
      - {selector: {matchLabels: {version: v2}}, phase: Running, count: 2}
      - {selector: {matchLabels: {version: v1}}, count: 0}
