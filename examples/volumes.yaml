apiVersion: schedscope/v1
kind: Scenario
title: A volume ties a pod to its zone
description: >-
  The claim of db gets its volume only once a node is chosen, in that node's zone. From
  then on the volume chooses: the pod's replacement cannot use the empty node in the other zone.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels:
        kubernetes.io/hostname: node-a
        topology.kubernetes.io/zone: east
        kubernetes.io/os: linux
        kubernetes.io/arch: amd64
    status:
      allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-b
      labels:
        kubernetes.io/hostname: node-b
        topology.kubernetes.io/zone: west
        kubernetes.io/os: linux
        kubernetes.io/arch: amd64
    status:
      allocatable: {cpu: 4, memory: 16Gi, pods: 110}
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
    metadata: {name: db, labels: {app: db}}
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
      containers:
        - {name: main, image: db, resources: {requests: {cpu: 1, memory: 1Gi}}}
clusterExpect: {pod: db, node: node-a}
steps:
  - note: Cordon node-a.
    patch: {kind: Node, name: node-a, merge: {spec: {unschedulable: true}}}
  - note: Delete the pod. Its claim and volume stay.
    delete: {kind: Pod, name: db}
  - note: Create its replacement, with the same claim.
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: db-2, labels: {app: db}}
      spec:
        volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
        containers:
          - {name: main, image: db, resources: {requests: {cpu: 1, memory: 1Gi}}}
    expect: {pod: db-2, rejectedBy: [NodeUnschedulable, VolumeBinding]}
  - note: Add a node in the volume's zone.
    apply:
      apiVersion: v1
      kind: Node
      metadata:
        name: node-c
        labels:
          kubernetes.io/hostname: node-c
          topology.kubernetes.io/zone: east
          kubernetes.io/os: linux
          kubernetes.io/arch: amd64
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    expect: {pod: db-2, node: node-c}
