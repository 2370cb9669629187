apiVersion: schedscope/v1
kind: Scenario
title: Fill the fullest node, or the emptiest
description: >-
  By default the emptiest node scores best. MostAllocated turns that around, and keeps whole nodes
  free.
kubernetes: "1.36"
scheduler:
  profiles:
    - pluginConfig:
        - name: NodeResourcesFit
          args: {scoringStrategy: {type: MostAllocated, resources: [{name: cpu, weight: 1}]}}
cluster:
  # These nodes list no memory, so that cpu alone makes the score.
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 10, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 10, pods: 110}}
      - metadata: {name: node-c}
        status: {allocatable: {cpu: 10, pods: 110}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: db}
        spec:
          nodeName: node-a
          containers: [{name: app, image: db, resources: {requests: {cpu: 7}}}]
      - metadata: {name: cache}
        spec:
          nodeName: node-b
          containers: [{name: app, image: cache, resources: {requests: {cpu: 3}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: web, resources: {requests: {cpu: 2}}}]
clusterExpect: {pod: web, node: node-a}
controls:
  - label: strategy
    bind: scheduler.profiles[0].pluginConfig[0].args.scoringStrategy.type
    choice: [MostAllocated, LeastAllocated]
