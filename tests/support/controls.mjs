// A small scenario with a control of each type.

export const CLUSTER = `apiVersion: schedscope/v1
kind: Scenario
title: Room for train
scheduler:
  profiles:
    - pluginConfig:
        - {name: NodeResourcesFit, args: {scoringStrategy: {type: LeastAllocated}}}
cluster:
  - {apiVersion: v1, kind: Node, metadata: {name: small, labels: {example.com/rack: "1"}}, status: {allocatable: {cpu: 2, memory: 4Gi, pods: 9}}}
  - {apiVersion: v1, kind: Node, metadata: {name: medium}, status: {allocatable: {cpu: 4, memory: 8Gi, pods: 9}}}
  - {apiVersion: v1, kind: Node, metadata: {name: large}, status: {allocatable: {cpu: 8, memory: 16Gi, pods: 9}}}
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: train}
      spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1, memory: 2Gi}}}]}
    expect: {pod: train, node: large}
  - wait: 90s
`;

export const CONTROLLED = `${CLUSTER}controls:
  - label: train requests
    bind: {kind: Pod, name: train, path: "spec.containers[0].resources.requests.cpu"}
    slider: {min: -1, max: 10, step: 0.5, unit: cpu}
  - label: large is tainted
    bind: {kind: Node, name: large, path: "spec.taints[key=gpu]"}
    switch: {whenOn: {key: gpu, effect: NoSchedule}}
  - label: strategy
    bind: scheduler.profiles[0].pluginConfig[name=NodeResourcesFit].args.scoringStrategy.type
    choice: [{label: Spread, value: LeastAllocated}, {label: Pack, value: MostAllocated}]
`;
