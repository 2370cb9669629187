apiVersion: schedscope/v1
kind: Scenario
title: Each failure doubles the backoff
description: >-
  Every deletion wakes render, too early. On 1.32 it then backs off for 1, 2 and 4 seconds. On
  1.33 and later, an idle scheduler takes it at once: switch the release and see.
figure: {layers: [queue]}
kubernetes: "1.32"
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
    metadata: {name: job-1, labels: {app: job}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: job, resources: {requests: {cpu: 1, memory: 1Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: job-2, labels: {app: job}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: job, resources: {requests: {cpu: 1, memory: 1Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: job-3, labels: {app: job}}
    spec:
      nodeName: node-a
      containers:
        - {name: main, image: job, resources: {requests: {cpu: 1, memory: 1Gi}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: render, labels: {app: render}}
    spec:
      containers:
        - {name: main, image: render, resources: {requests: {cpu: 4, memory: 4Gi}}}
steps:
  - note: Delete job-1. One failure costs 1 second, and then the next once-a-second sweep.
    delete: {kind: Pod, name: job-1}
    expect: {pod: render, attempts: 1, bound: false}
  - note: Delete job-2. Two failures make 2 seconds.
    delete: {kind: Pod, name: job-2}
    expect: {pod: render, attempts: 1, bound: false}
  - note: Delete job-3. After 4 seconds, the pod fits.
    delete: {kind: Pod, name: job-3}
    expect: {pod: render, node: node-a}
