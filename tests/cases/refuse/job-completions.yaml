apiVersion: schedscope/v1
kind: Scenario
title: A NonIndexed Job's completions are immutable
description: The API server refuses the last step.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: base
    status:
      capacity: {cpu: '4', memory: 8Gi, pods: '110'}
steps:
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: w}
      spec: {template: {metadata: {labels: {app: w}}, spec: {containers: [{name: c, image: app:1}], restartPolicy: Never}}, completions: 2}
  - patch:
      kind: Job
      name: w
      merge: {spec: {completions: 4}}
