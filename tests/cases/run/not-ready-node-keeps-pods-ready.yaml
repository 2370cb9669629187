apiVersion: schedscope/v1
kind: Scenario
title: Ready=False from a kubelet leaves its pods ready
description: >-
  The node controller marks pods only when it turns the node Unknown itself. So the budget still allows an
  eviction.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a}
    spec: {}
    status:
      capacity: {cpu: '4', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Node
    metadata:
      name: b
      labels: {kubernetes.io/hostname: b}
    spec: {}
    status:
      capacity: {cpu: '4', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: one
      labels: {app: web, v: '1'}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeName: a
  - apiVersion: v1
    kind: Pod
    metadata:
      name: two
      labels: {app: web, v: '1'}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeName: b
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: web
    spec:
      selector: {matchLabels: {app: web}}
      minAvailable: 1
steps:
  - patch:
      kind: Node
      name: a
      merge: {status: {conditions: [{type: Ready, status: 'False'}]}}
    wait: 5s
  - evict:
      name: two
    wait: 5s
    expect:
      pod: two
      count: 0
