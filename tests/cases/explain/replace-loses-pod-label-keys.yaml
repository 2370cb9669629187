apiVersion: schedscope/v1
kind: Scenario
title: A pod without an owner, whose label keys have been merged
description: >-
  The API server refuses a selector that already holds the expression from matchLabelKeys, so the copy that
  replaces the pod must lose it.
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
      name: p
      labels: {app: p, v: '1'}
      uid: pod-p
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeSelector: {disk: ssd-fats}
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [v], labelSelector: {matchLabels: {app: p}, matchExpressions: [{key: v, operator: In, values: ['1']}]}}]
