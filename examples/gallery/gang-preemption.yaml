apiVersion: schedscope/v1
kind: Scenario
title: A gang evicts a whole group
description: >-
  A gang that does not fit preempts as one, over the whole cluster. A group that is of no use in
  part can ask to be evicted whole.
kubernetes: "1.36"
featureGates: {GenericWorkload: true, GangScheduling: true, WorkloadAwarePreemption: true}
cluster:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClassList
    items:
      - {metadata: {name: low}, value: 10}
      - {metadata: {name: high}, value: 100}
      - {metadata: {name: critical}, value: 500}
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: &machine {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - {metadata: {name: node-b}, status: *machine}
      - {metadata: {name: node-c}, status: *machine}
  - apiVersion: scheduling.k8s.io/v1alpha2
    kind: PodGroupList
    items:
      - metadata: {name: batch}
        spec:
          schedulingPolicy: {gang: {minCount: 3}}
          priorityClassName: low
          disruptionMode: PodGroup
      - metadata: {name: train}
        spec:
          schedulingPolicy: {gang: {minCount: 2}}
          priorityClassName: high
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: batch-1}
        spec: &batch
          nodeName: node-a
          schedulingGroup: {podGroupName: batch}
          priorityClassName: low
          containers: [{name: app, image: batch, resources: {requests: {cpu: 2}}}]
      - {metadata: {name: batch-2}, spec: {<<: *batch, nodeName: node-b}}
      - {metadata: {name: batch-3}, spec: {<<: *batch, nodeName: node-c}}
      - metadata: {name: ledger}
        spec:
          nodeName: node-c
          priorityClassName: critical
          containers: [{name: app, image: ledger, resources: {requests: {cpu: 2}}}]
      - metadata: {name: train-2}
        spec: &train
          schedulingGroup: {podGroupName: train}
          priorityClassName: high
          containers: [{name: app, image: train, resources: {requests: {cpu: 3}}}]
      # The pod that completes a gang is tried first.
      - {metadata: {name: train-1}, spec: *train}
clusterWait: 5s
clusterExpect: {terminating: true, count: 3}
steps:
  - note: Wait until the victims have shut down.
    wait: 40s
    expect: {bound: true, count: 3}
controls:
  - label: batch is evicted
    bind: {kind: PodGroup, name: batch, path: spec.disruptionMode}
    choice: [{label: whole, value: PodGroup}, {label: pod by pod, value: Pod}]
