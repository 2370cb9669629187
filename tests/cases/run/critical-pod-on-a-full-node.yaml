apiVersion: schedscope/v1
kind: Scenario
description: The kubelet evicts batch to admit the critical pod agent.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a, kubernetes.io/os: linux, topology.kubernetes.io/zone: east-a}
    status:
      allocatable: {cpu: '2', memory: 16Gi, pods: '110'}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: batch
    spec:
      containers: [{name: app, image: example/app:1, resources: {requests: {cpu: 1500m}}}]
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: agent}
      spec: {containers: [{name: app, image: example/app:1, resources: {requests: {cpu: '1'}}}], nodeName: a, priorityClassName: system-node-critical}
    expect:
      - {pod: agent, phase: Running}
      - {pod: batch, phase: Failed}
