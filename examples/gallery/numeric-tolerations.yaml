apiVersion: schedscope/v1
kind: Scenario
title: A toleration can set a bound
description: With the operator Gt, a pod tolerates each taint whose value is a number above its own.
kubernetes: "1.36"
featureGates: {TaintTolerationComparisonOperators: true}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        spec: {taints: [{key: sla, value: "800", effect: NoSchedule}]}
        status: {allocatable: {cpu: 16, memory: 64Gi, pods: 110}}
      - metadata: {name: node-b}
        spec: {taints: [{key: sla, value: "900", effect: NoSchedule}]}
        status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
      - metadata: {name: node-c}
        spec: {taints: [{key: sla, value: "990", effect: NoSchedule}]}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: pay}
    spec:
      tolerations: [{key: sla, operator: Gt, value: "900"}]
      containers: [{name: app, image: pay, resources: {requests: {cpu: 1, memory: 4Gi}}}]
clusterExpect: {pod: pay, node: node-c}
controls:
  - label: pay tolerates an sla above
    bind: {kind: Pod, name: pay, path: "spec.tolerations[0].value"}
    choice: ["750", "850", "900", "999"]
