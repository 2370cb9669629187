apiVersion: schedscope/v1
kind: Scenario
title: A slow binding is announced
description: >-
  The pod has won a node, but must wait for its disk to be made. The node still looks empty, and an
  autoscaler might remove it. So the scheduler first nominates the pod to the node, although it
  preempts nobody.
kubernetes: "1.36"
figure: {layers: [framework]}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 2, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: standard}
    provisioner: disk.example.com
    volumeBindingMode: WaitForFirstConsumer
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec:
      storageClassName: standard
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 10Gi}}
steps:
  - note: Create a pod whose disk does not exist yet.
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: db}
      spec:
        volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
        containers: [{name: app, image: db, resources: {requests: {cpu: 3, memory: 4Gi}}}]
    wait: 100ms
    expect: {pod: db, bound: false, nominatedNode: node-b}
  - note: The disk is made, and the binding goes ahead.
    wait: 10s
    expect: {pod: db, node: node-b}
