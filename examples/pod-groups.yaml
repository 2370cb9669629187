apiVersion: schedscope/v1
kind: Scenario
title: A gang waits for its pods, and then for room
description: >-
  Three workers need each other. The scheduler tries none until all exist, and binds none until all
  fit. Meanwhile the gang holds nothing, so another pod can use the room.
kubernetes: "1.36"
featureGates: {GenericWorkload: true, GangScheduling: true}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: &machine {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - {metadata: {name: node-b}, status: *machine}
  - apiVersion: scheduling.k8s.io/v1alpha2
    kind: PodGroup
    metadata: {name: train}
    spec:
      schedulingPolicy: {gang: {minCount: 3}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: worker-1}
        spec: &member
          schedulingGroup: {podGroupName: train}
          containers: [{name: app, image: train, resources: {requests: {cpu: 3}}}]
      - {metadata: {name: worker-2}, spec: *member}
clusterExpect: {queue: Gated, count: 2}
steps:
  - note: Create the third worker.
    apply: {apiVersion: v1, kind: Pod, metadata: {name: worker-3}, spec: *member}
    wait: 5s
    expect: {bound: false, count: 3}
  - note: Create a pod that is in no group.
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: report}
      spec:
        containers: [{name: app, image: report, resources: {requests: {cpu: 2}}}]
    wait: 5s
    expect: {pod: report, bound: true}
  - note: Add a larger node.
    apply:
      apiVersion: v1
      kind: Node
      metadata: {name: node-c}
      status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
    expect: {bound: true, count: 4}
