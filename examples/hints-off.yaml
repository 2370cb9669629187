apiVersion: schedscope/v1
kind: Scenario
title: Before hints, a coarser check
description: >-
  With queueing hints off, preCheck screens node events, and any other event that a
  rejecting plugin subscribes to means a retry. Switch the release to compare.
figure: {layers: [queue]}
kubernetes: "1.32"
featureGates: {SchedulerQueueingHints: false}
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {kubernetes.io/hostname: node-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
  - apiVersion: v1
    kind: Pod
    metadata: {name: proxy, labels: {app: proxy}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: proxy, ports: [{containerPort: 80, hostPort: 80}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: logs, labels: {app: logs}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: logs, resources: {requests: {cpu: 500m, memory: 1Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: ingress, labels: {app: ingress}}
    spec:
      containers:
        - name: main
          image: ingress
          ports: [{containerPort: 80, hostPort: 80}]
          resources: {requests: {cpu: 2, memory: 1Gi}}
steps:
  - note: The pod ingress waits for host port 80. Delete logs, which holds no port.
    delete: {kind: Pod, name: logs}
    expect: {pod: ingress, attempts: 1, rejectedBy: NodePorts}
  - note: Add a node that has the port free, but too little cpu.
    apply:
      apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
      status:
        allocatable: {cpu: 1, memory: 4Gi, pods: 110}
    expect: {pod: ingress, woken: false}
  - note: Delete proxy, which holds the port.
    delete: {kind: Pod, name: proxy}
    expect: {pod: ingress, node: node-a}
