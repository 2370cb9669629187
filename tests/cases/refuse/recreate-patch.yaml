apiVersion: schedscope/v1
kind: Scenario
title: Patching only the type to Recreate clashes with the defaulted rollingUpdate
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
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: w}
      spec: {selector: {matchLabels: {app: w}}, template: {metadata: {labels: {app: w}}, spec: {containers: [{name: c, image: app:1}]}}}
  - patch:
      kind: Deployment
      name: w
      merge: {spec: {strategy: {type: Recreate}}}
