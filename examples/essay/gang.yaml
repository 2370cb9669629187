apiVersion: schedscope/v1
kind: Scenario
title: A gang starts whole, or not at all
kubernetes: "1.36"
featureGates: {GenericWorkload: true, GangScheduling: true}
figure: {layers: [gangs, resources]}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-c}
        spec: {taints: [{key: gpu, effect: NoSchedule}]}
        status: {allocatable: {cpu: 8, pods: 110, example.com/gpu: 3}}
  - apiVersion: scheduling.k8s.io/v1alpha2
    kind: PodGroup
    metadata: {name: train}
    spec:
      schedulingPolicy: {gang: {minCount: 4}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: train-2}
        spec: &member
          schedulingGroup: {podGroupName: train}
          tolerations: [{key: gpu, operator: Exists}]
          containers: [{name: app, image: train, resources: {limits: {example.com/gpu: 1}}}]
      - {metadata: {name: train-3}, spec: *member}
      - {metadata: {name: train-4}, spec: *member}
      # The pod that completes a gang is tried first.
      - {metadata: {name: train-1}, spec: *member}
clusterWait: 5s
clusterExpect: {bound: false, count: 4}
controls:
  - label: GPUs of node-c
    bind: {kind: Node, name: node-c, path: 'status.allocatable["example.com/gpu"]'}
    slider: {min: 2, max: 5}
