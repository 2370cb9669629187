apiVersion: schedscope/v1
kind: Scenario
title: Pods that a failing Job deletes count as failed
description: >-
  After the deadline, status.failed is 2.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a}
    spec: {}
    status:
      capacity: {cpu: '1', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: work
    spec:
      parallelism: 2
      completions: 2
      activeDeadlineSeconds: 4
      template: {metadata: {labels: {app: work, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}], restartPolicy: Never}}
clusterWait: 10s
