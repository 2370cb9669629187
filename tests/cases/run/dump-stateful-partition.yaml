apiVersion: schedscope/v1
kind: Scenario
title: From a dump, a pod below the partition comes back with the old template
description: >-
  The old template is in no fetched object, but db-0 itself shows it. It comes back as v1.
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
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      namespace: default
      name: db
      uid: statefulset-db
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db, v: '2'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]}}
      replicas: 2
      updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
    status:
      currentRevision: db-old
      updateRevision: db-new
      replicas: 2
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: default
      name: db-0
      labels: {app: db, v: '1', controller-revision-hash: db-old}
      uid: pod-db-0
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: statefulset-db, controller: true}]
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeName: a
    status:
      phase: Running
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: default
      name: db-1
      labels: {app: db, v: '2', controller-revision-hash: db-new}
      uid: pod-db-1
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: statefulset-db, controller: true}]
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeName: a
    status:
      phase: Running
      conditions: [{type: Ready, status: 'True'}]
steps:
  - delete:
      kind: Pod
      name: db-0
    expect:
      selector: {matchLabels: {v: '1'}}
      count: 1
