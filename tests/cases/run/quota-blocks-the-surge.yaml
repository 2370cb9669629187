apiVersion: schedscope/v1
kind: Scenario
description: The quota refuses the surge pod, so the rollout stalls.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a, kubernetes.io/os: linux, topology.kubernetes.io/zone: east-a}
    status:
      allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  - apiVersion: v1
    kind: ResourceQuota
    metadata:
      name: team
      namespace: default
    spec:
      hard: {pods: '2'}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: default
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: example/app:1, resources: {requests: {cpu: 100m}}}]}}
steps:
  - patch:
      kind: Deployment
      name: web
      merge: {spec: {template: {metadata: {labels: {rev: '2'}}}}}
    wait: 2m
    expect:
      - {selector: {matchLabels: {rev: '2'}}, count: 0}
