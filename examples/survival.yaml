apiVersion: schedscope/v1
kind: Scenario
title: One replica does not survive its node
description: >-
  Both workloads are healthy again in the end. But cart has one replica, and so has no ready pod for
  the five minutes that Kubernetes waits for a lost node. The run's summary shows that.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {kubernetes.io/hostname: node-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 4, memory: 8Gi, pods: 110}
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-b
      labels: {kubernetes.io/hostname: node-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 4, memory: 8Gi, pods: 110}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart}
    spec:
      replicas: 1
      selector: {matchLabels: {app: cart}}
      template:
        metadata: {labels: {app: cart}}
        spec:
          affinity:
            nodeAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  preference:
                    matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-a]}]
          containers:
            - {name: main, image: app, resources: {requests: {cpu: 500m, memory: 1Gi}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: kubernetes.io/hostname
              whenUnsatisfiable: ScheduleAnyway
              labelSelector: {matchLabels: {app: web}}
          containers:
            - {name: main, image: app, resources: {requests: {cpu: 1, memory: 2Gi}}}
steps:
  - note: node-a stops answering.
    patch:
      kind: Node
      name: node-a
      merge: {status: {conditions: [{type: Ready, status: Unknown}]}}
    expect:
      summary:
        workloads:
          Deployment/web: {fewestReady: 1, ready: 2}
          Deployment/cart: {fewestReady: 0, ready: 1, timeWithoutReady: {min: 5m}}
        evictions: {taint: 2}
