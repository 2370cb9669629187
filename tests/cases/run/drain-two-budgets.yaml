apiVersion: schedscope/v1
kind: Scenario
title: kubectl drain gives up on a pod with two budgets
description: >-
  That refusal is a 500, which kubectl does not retry. So nothing is evicted after the second budget goes.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a}
    spec: {}
    status:
      capacity: {cpu: '8', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]}}
      replicas: 2
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: db
    spec:
      selector: {matchLabels: {app: db}}
      minAvailable: 1
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: other
    spec:
      selector: {matchLabels: {app: db}}
      minAvailable: 0
steps:
  - drain:
      node: a
  - delete:
      kind: PodDisruptionBudget
      name: other
    expect:
      bound: true
      count: 2
