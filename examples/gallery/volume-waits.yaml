apiVersion: schedscope/v1
kind: Scenario
title: A claim can wait for its pod
description: >-
  With WaitForFirstConsumer, the disk is made after the node is chosen. With Immediate it is made
  first, perhaps in a zone where the pod does not fit.
kubernetes: "1.36"
seed: 2 # With this seed, an Immediate claim gets its disk in the east.
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {topology.kubernetes.io/zone: east}}
        status: {allocatable: {cpu: 2, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b, labels: {topology.kubernetes.io/zone: west}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: zonal}
    provisioner: disk.example.com
    volumeBindingMode: WaitForFirstConsumer
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec:
      storageClassName: zonal
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 10Gi}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db}
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
      containers: [{name: app, image: db, resources: {requests: {cpu: 3}}}]
clusterExpect: {pod: db, node: node-b}
controls:
  - label: volumeBindingMode
    bind: {kind: StorageClass, name: zonal, path: volumeBindingMode}
    choice: [WaitForFirstConsumer, Immediate]
