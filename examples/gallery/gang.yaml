apiVersion: schedscope/v1
kind: Scenario
title: A gang is placed whole, or not at all
description: >-
  The pods of a gang are tried together. Unless minCount of them find a node, the trial is undone,
  and the gang holds nothing while it waits.
kubernetes: "1.36"
featureGates: {GenericWorkload: true, GangScheduling: true}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: &machine {allocatable: {cpu: 32, memory: 128Gi, pods: 110, example.com/gpu: 4}}
      - {metadata: {name: node-b}, status: *machine}
      - {metadata: {name: node-c}, status: *machine}
  - apiVersion: scheduling.k8s.io/v1alpha2
    kind: PodGroup
    metadata: {name: train}
    spec:
      schedulingPolicy: {gang: {minCount: 4}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: render}
        spec:
          nodeName: node-a
          containers: [{name: app, image: render, resources: {limits: {example.com/gpu: 3}}}]
      - metadata: {name: chat}
        spec:
          nodeName: node-b
          containers: [{name: app, image: chat, resources: {limits: {example.com/gpu: 2}}}]
      - metadata: {name: train-2}
        spec: &member
          schedulingGroup: {podGroupName: train}
          containers: [{name: app, image: train, resources: {limits: {example.com/gpu: 2}}}]
      - {metadata: {name: train-3}, spec: *member}
      - {metadata: {name: train-4}, spec: *member}
      # The pod that completes a gang is tried first.
      - {metadata: {name: train-1}, spec: *member}
clusterWait: 5s
clusterExpect: {bound: false, count: 4}
controls:
  - label: minCount
    bind: {kind: PodGroup, name: train, path: spec.schedulingPolicy.gang.minCount}
    slider: {min: 2, max: 5}
