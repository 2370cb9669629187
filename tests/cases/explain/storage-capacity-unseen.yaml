apiVersion: schedscope/v1
kind: Scenario
title: A pod is short of storage, and the dump does not show it
description: >-
  The cluster also has a CSIDriver with storageCapacity and a CSIStorageCapacity of 5Gi. The pod is unjudged,
  and the answer asks for both kinds.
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
  - apiVersion: storage.k8s.io/v1
    kind: CSINode
    metadata:
      name: a
      uid: csinode-a
    spec:
      drivers: [{name: lvm.example.com, nodeID: a}]
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: lvm
      uid: storageclass-lvm
    provisioner: lvm.example.com
    volumeBindingMode: WaitForFirstConsumer
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      namespace: default
      name: data
      uid: persistentvolumeclaim-data
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: lvm
      resources: {requests: {storage: 10Gi}}
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: default
      name: p
      labels: {app: p, v: '1'}
      uid: pod-p
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]
    status:
      phase: Pending
      conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/1 nodes are available: 1 node(s) did not have enough free storage. no new claims to deallocate, preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.'}]
