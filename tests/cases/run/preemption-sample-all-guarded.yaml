apiVersion: schedscope/v1
kind: Scenario
title: Candidates that overdraw a budget are sampled too
description: >-
  With a sample of one, the scheduler keeps only the first such candidate from a random start. So any of the
  five nodes may be chosen, whatever the priority of its victim.
controllers: []
scheduler:
  profiles:
    - schedulerName: default-scheduler
      pluginConfig: [{name: DefaultPreemption, args: {minCandidateNodesAbsolute: 1, minCandidateNodesPercentage: 0}}]
cluster:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: top
    value: 100
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: guarded
    spec:
      selector: {matchLabels: {app: guarded}}
      minAvailable: 5
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: p1
    value: 1
  - apiVersion: v1
    kind: Node
    metadata:
      name: n1
      labels: {kubernetes.io/hostname: n1}
    spec: {}
    status:
      capacity: {cpu: '1', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: v1
      labels: {app: guarded, v: '1'}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeName: n1
      priorityClassName: p1
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: p2
    value: 2
  - apiVersion: v1
    kind: Node
    metadata:
      name: n2
      labels: {kubernetes.io/hostname: n2}
    spec: {}
    status:
      capacity: {cpu: '1', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: v2
      labels: {app: guarded, v: '1'}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeName: n2
      priorityClassName: p2
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: p3
    value: 3
  - apiVersion: v1
    kind: Node
    metadata:
      name: n3
      labels: {kubernetes.io/hostname: n3}
    spec: {}
    status:
      capacity: {cpu: '1', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: v3
      labels: {app: guarded, v: '1'}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeName: n3
      priorityClassName: p3
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: p4
    value: 4
  - apiVersion: v1
    kind: Node
    metadata:
      name: n4
      labels: {kubernetes.io/hostname: n4}
    spec: {}
    status:
      capacity: {cpu: '1', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: v4
      labels: {app: guarded, v: '1'}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeName: n4
      priorityClassName: p4
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: p5
    value: 5
  - apiVersion: v1
    kind: Node
    metadata:
      name: n5
      labels: {kubernetes.io/hostname: n5}
    spec: {}
    status:
      capacity: {cpu: '1', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: v5
      labels: {app: guarded, v: '1'}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeName: n5
      priorityClassName: p5
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: vip, labels: {app: vip, v: '1'}}
      spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}], priorityClassName: top}
    wait: 100ms
