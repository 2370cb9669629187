apiVersion: schedscope/v1
kind: Scenario
title: One cycle decides for the whole group
description: >-
  Each pod of a PodGroup is tried with those before it in their places. The group's policy then
  says whether what was found is enough.
kubernetes: "1.36"
featureGates: {GenericWorkload: true, GangScheduling: true}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c}
        spec: {taints: [{key: reserved, effect: NoSchedule}]}
        status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
  - apiVersion: scheduling.k8s.io/v1alpha2
    kind: PodGroup
    metadata: {name: crawl}
    spec:
      schedulingPolicy: {basic: {}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: crawl-1}
        spec: &member
          schedulingGroup: {podGroupName: crawl}
          containers: [{name: app, image: crawl, resources: {requests: {cpu: 3}}}]
      - {metadata: {name: crawl-2}, spec: *member}
      - {metadata: {name: crawl-3}, spec: *member}
      - {metadata: {name: crawl-4}, spec: *member}
clusterWait: 5s
clusterExpect:
  - {node: node-a, count: 2}
  - {node: node-b, count: 1}
controls:
  - label: policy
    bind: {kind: PodGroup, name: crawl, path: spec.schedulingPolicy}
    choice:
      - {label: basic, value: {basic: {}}}
      - {label: gang of 4, value: {gang: {minCount: 4}}}
