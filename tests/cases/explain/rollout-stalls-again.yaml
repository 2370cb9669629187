apiVersion: schedscope/v1
kind: Scenario
title: A lower request leaves no room for the rollout's surge
description: >-
  With 800m one new pod fits and the next does not, so the fix also lets the rollout stop an old pod first.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a}
    spec: {}
    status:
      capacity: {cpu: 2800m, memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]}}
      replicas: 3
