apiVersion: schedscope/v1
kind: Scenario
title: A pod without an owner, under a LimitRange that is not in the dump
description: >-
  The cluster also has a LimitRange with a minimum of 1 cpu. The answer names that gap, and the command that
  lowers the request deletes nothing once its dry run is refused.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a, disk: ssd-fast, zone: z}
      uid: node-a
    spec: {}
    status:
      capacity: {cpu: '4', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: default
      name: big
      labels: {app: big, v: '1'}
      uid: pod-big
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: 3200m}}}]
      nodeName: a
    status:
      phase: Running
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: default
      name: p
      labels: {app: p, v: '1'}
      uid: pod-p
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
