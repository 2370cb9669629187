apiVersion: schedscope/v1
kind: Scenario
description: The scheduler never picks a node for the claim, so it is never bound, and the pod never starts.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a, kubernetes.io/os: linux, topology.kubernetes.io/zone: east-a}
    status:
      allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: local
    provisioner: local.example.com
    volumeBindingMode: WaitForFirstConsumer
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
      namespace: default
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: local
      resources: {requests: {storage: 1Gi}}
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: mail}
      spec: {containers: [{name: app, image: example/app:1, resources: {requests: {cpu: 100m}}}], nodeName: a, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
    wait: 1m
    expect:
      pod: mail
      phase: Pending
