apiVersion: schedscope/v1
kind: Scenario
title: A gang stays in one rack
description: >-
  With a topology constraint, the whole gang is tried in each rack in turn. Of the racks that hold
  it, the one that it fills most wins.
kubernetes: "1.36"
featureGates: {GenericWorkload: true, GangScheduling: true, TopologyAwareWorkloadScheduling: true}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a-1, labels: {rack: a}}
        status: &machine {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
      - {metadata: {name: a-2, labels: {rack: a}}, status: *machine}
      - {metadata: {name: b-1, labels: {rack: b}}, status: *machine}
      - {metadata: {name: b-2, labels: {rack: b}}, status: *machine}
      - {metadata: {name: c-1, labels: {rack: c}}, status: *machine}
      - {metadata: {name: c-2, labels: {rack: c}}, status: *machine}
  - apiVersion: scheduling.k8s.io/v1alpha2
    kind: PodGroup
    metadata: {name: sim}
    spec:
      schedulingPolicy: {gang: {minCount: 3}}
      schedulingConstraints: {topology: [{key: rack}]}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: db}
        spec:
          nodeName: a-1
          containers: [{name: app, image: db, resources: {requests: {cpu: 6}}}]
      - metadata: {name: web}
        spec:
          nodeName: b-1
          containers: [{name: app, image: web, resources: {requests: {cpu: 4}}}]
      - metadata: {name: sim-2}
        spec: &member
          schedulingGroup: {podGroupName: sim}
          containers: [{name: app, image: sim, resources: {requests: {cpu: 4}}}]
      - {metadata: {name: sim-3}, spec: *member}
      # The pod that completes a gang is tried first.
      - {metadata: {name: sim-1}, spec: *member}
clusterWait: 5s
clusterExpect:
  - {node: b-1, count: 2}
  - {node: b-2, count: 2}
controls:
  - label: web requests
    bind: {kind: Pod, name: web, path: "spec.containers[0].resources.requests.cpu"}
    slider: {min: 2, max: 7, unit: cpu}
