apiVersion: schedscope/v1
kind: Scenario
title: A suspended Job's requests are immutable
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
      spec: {template: {metadata: {labels: {app: w}}, spec: {containers: [{name: c, image: app:1}], restartPolicy: Never}}, suspend: true}
  - patch:
      kind: Job
      name: w
      merge: {spec: {template: {spec: {containers: [{name: c, image: app:1, resources: {requests: {cpu: 1}}}]}}}}
