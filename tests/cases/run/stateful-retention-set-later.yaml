apiVersion: schedscope/v1
kind: Scenario
title: 'whenDeleted: Delete also takes the claims that exist already'
description: >-
  The controller gives existing claims an owner, and they go with the set. A pod that mounts one is then not
  placed.
cluster:
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: local
    provisioner: kubernetes.io/no-provisioner
    volumeBindingMode: WaitForFirstConsumer
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a}
    spec: {}
    status:
      capacity: {cpu: '8', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: one
    spec:
      capacity: {storage: 1Gi}
      accessModes: [ReadWriteOnce]
      storageClassName: local
      local: {path: /d}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]}}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]}}
      replicas: 1
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], storageClassName: local, resources: {requests: {storage: 1Gi}}}}]
steps:
  - patch:
      kind: StatefulSet
      name: db
      merge: {spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}}
  - delete:
      kind: StatefulSet
      name: db
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: reader, labels: {app: reader, v: '1'}}
      spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}], volumes: [{name: v, persistentVolumeClaim: {claimName: data-db-0}}]}
    expect:
      pod: reader
      bound: false
