apiVersion: schedscope/v1
kind: Scenario
title: Weight 100 is no guarantee
description: >-
  Filters say which nodes can take a pod, and scores say which is best. A preference is
  one vote among several, and can be outvoted.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels:
        kubernetes.io/hostname: node-a
        disk: ssd
        kubernetes.io/os: linux
        kubernetes.io/arch: amd64
    spec:
      taints: [{key: spot, effect: PreferNoSchedule}]
    status:
      allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-b
      labels:
        kubernetes.io/hostname: node-b
        disk: hdd
        kubernetes.io/os: linux
        kubernetes.io/arch: amd64
    status:
      allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-c
      labels:
        kubernetes.io/hostname: node-c
        disk: hdd
        kubernetes.io/os: linux
        kubernetes.io/arch: amd64
    status:
      allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  - apiVersion: v1
    kind: Pod
    metadata: {name: batch, labels: {app: batch}}
    spec:
      nodeName: node-c
      containers:
        - {name: main, image: batch, resources: {requests: {cpu: 4, memory: 8Gi}}}
steps:
  - note: Create db-1, which prefers disk=ssd with weight 100. Where will it go?
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: db-1, labels: {app: db}}
      spec:
        affinity: &prefer-ssd
          nodeAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - weight: 100
                preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}
        containers:
          - {name: main, image: db, resources: {requests: {cpu: 2, memory: 4Gi}}}
    expect: {pod: db-1, node: node-b}
  - note: >-
      The soft taint cost node-a 300 points, and the preference gave it 200. Now create db-2,
      which tolerates the taint.
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: db-2, labels: {app: db}}
      spec:
        affinity: *prefer-ssd
        tolerations: [{key: spot, operator: Exists}]
        containers:
          - {name: main, image: db, resources: {requests: {cpu: 2, memory: 4Gi}}}
    expect: {pod: db-2, node: node-a}
