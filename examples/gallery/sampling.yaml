apiVersion: schedscope/v1
kind: Scenario
title: In a large cluster, the search stops early
description: >-
  The scheduler stops when it has found enough nodes that fit, and scores only those. It may never
  see the best node.
kubernetes: "1.36"
scheduler: {percentageOfNodesToScore: 50}
cluster:
  # An alias repeats what it names. These make 200 small nodes and 100 extra large ones.
  - kind: List
    items:
      - &s100
        - &s10
          - &s
            apiVersion: v1
            kind: Node
            metadata: {generateName: small-}
            status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
          - [*s, *s, *s, *s, *s, *s, *s, *s, *s]
        - [*s10, *s10, *s10, *s10, *s10, *s10, *s10, *s10, *s10]
      - *s100
      - &x10
        - &x
          apiVersion: v1
          kind: Node
          metadata: {generateName: xlarge-}
          status: {allocatable: {cpu: 16, memory: 64Gi, pods: 110}}
        - [*x, *x, *x, *x, *x, *x, *x, *x, *x]
      - [*x10, *x10, *x10, *x10, *x10, *x10, *x10, *x10, *x10]
  - apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: web, resources: {requests: {cpu: 2}}}]
clusterExpect: {pod: web, bound: true}
controls:
  - label: percentageOfNodesToScore
    bind: scheduler.percentageOfNodesToScore
    slider: {min: 10, max: 100, step: 10}
