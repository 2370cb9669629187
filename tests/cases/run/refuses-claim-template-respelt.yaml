apiVersion: schedscope/v1
kind: Scenario
title: Stating a default in a claim template is no change
description: The API server accepts the last step.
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
      kind: StatefulSet
      metadata: {name: w}
      spec: {selector: {matchLabels: {app: w}}, template: {metadata: {labels: {app: w}}, spec: {containers: [{name: c, image: app:1}]}}, volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}
  - apply:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: w}
      spec: {selector: {matchLabels: {app: w}}, template: {metadata: {labels: {app: w}}, spec: {containers: [{name: c, image: app:1}]}}, volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeMode: Filesystem}}]}
