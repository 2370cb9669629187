apiVersion: schedscope/v1
kind: Scenario
title: What hints save
description: >-
  Three pods wait for host ports, while batch pods that hold none finish. Choose
  Compare to count the attempts that are wasted without queueing hints.
kubernetes: "1.36"
figure: {layers: [queue]}
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {kubernetes.io/hostname: node-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 8, memory: 16Gi, pods: 110}
  - apiVersion: v1
    kind: Pod
    metadata: {name: proxy, labels: {app: proxy}}
    spec:
      nodeName: node-a
      containers:
        - name: main
          image: proxy
          ports:
            - {containerPort: 80, hostPort: 80}
            - {containerPort: 443, hostPort: 443}
            - {containerPort: 8080, hostPort: 8080}
          resources: {requests: {cpu: 1, memory: 1Gi}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: batch-1, labels: {app: batch}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: batch, resources: {requests: {cpu: 500m, memory: 1Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: batch-2, labels: {app: batch}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: batch, resources: {requests: {cpu: 500m, memory: 1Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: batch-3, labels: {app: batch}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: batch, resources: {requests: {cpu: 500m, memory: 1Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: batch-4, labels: {app: batch}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: batch, resources: {requests: {cpu: 500m, memory: 1Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web, labels: {app: web}}
    spec:
      containers:
        - name: main
          image: web
          ports: [{containerPort: 80, hostPort: 80}]
          resources: {requests: {cpu: 1, memory: 1Gi}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: api, labels: {app: api}}
    spec:
      containers:
        - name: main
          image: api
          ports: [{containerPort: 80, hostPort: 443}]
          resources: {requests: {cpu: 1, memory: 1Gi}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: admin, labels: {app: admin}}
    spec:
      containers:
        - name: main
          image: admin
          ports: [{containerPort: 80, hostPort: 8080}]
          resources: {requests: {cpu: 1, memory: 1Gi}}
clusterWait: 10s
steps:
  - note: Delete batch-1, which holds no port.
    delete: {kind: Pod, name: batch-1}
    wait: 10s
    expect: {woken: false}
  - note: Delete batch-2, which holds no port.
    delete: {kind: Pod, name: batch-2}
    wait: 10s
    expect: {woken: false}
  - note: Delete batch-3, which holds no port.
    delete: {kind: Pod, name: batch-3}
    wait: 10s
    expect: {woken: false}
  - note: Delete batch-4, which holds no port.
    delete: {kind: Pod, name: batch-4}
    wait: 10s
    expect: {woken: false}
  - note: Delete proxy, which holds all three ports.
    delete: {kind: Pod, name: proxy}
    wait: 10s
    expect: {attempts: 1, node: node-a, count: 3}
