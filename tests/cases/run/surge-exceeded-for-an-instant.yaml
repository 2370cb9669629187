apiVersion: schedscope/v1
kind: Scenario
title: A rollout stays within its surge at every instant
description: >-
  With 8 replicas and a surge of 2, there are never more than 10 pods that are not terminating.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a}
    spec: {}
    status:
      capacity: {cpu: '16', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]}}
      replicas: 8
steps:
  - patch:
      kind: Deployment
      name: web
      merge: {spec: {template: {metadata: {labels: {app: web, v: '2'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]}}}}
