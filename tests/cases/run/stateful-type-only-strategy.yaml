apiVersion: schedscope/v1
kind: Scenario
title: updateStrategy with a type alone remakes low ordinals from the old template
description: >-
  The server fills in rollingUpdate only if type is absent too. Without it, an ordinal below
  status.currentReplicas is made from the current revision: db-0 comes back as v1, and runs.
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
      replicas: 3
      updateStrategy: {type: RollingUpdate}
steps:
  - patch:
      kind: StatefulSet
      name: db
      merge: {spec: {template: {metadata: {labels: {app: db, v: '2'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '64'}}}]}}}}
  - delete:
      kind: Pod
      name: db-0
    expect:
      pod: db-0
      bound: true
