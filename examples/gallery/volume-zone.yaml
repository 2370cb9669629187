apiVersion: schedscope/v1
kind: Scenario
title: A pod must go where its disk is
description: The claim is bound to a disk in one zone. Nodes in other zones cannot reach it.
kubernetes: "1.36"
controllers: [] # The claim is bound already, so only the scheduler has work.
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {zone: east}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b, labels: {zone: west}}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c, labels: {zone: west}}
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: PersistentVolume
    metadata: {name: pv-1}
    spec:
      capacity: {storage: 10Gi}
      accessModes: [ReadWriteOnce]
      csi: {driver: disk.example.com, volumeHandle: pv-1}
      claimRef: {namespace: default, name: data}
      nodeAffinity:
        required:
          nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [east]}]}]
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
    spec:
      volumeName: pv-1
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 10Gi}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db}
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
      containers: [{name: app, image: db, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: db, node: node-a}
controls:
  - label: zone of the disk
    bind:
      kind: PersistentVolume
      name: pv-1
      path: spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].values[0]
    choice: [east, west, north]
