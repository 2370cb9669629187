# No node offers the resource, and the owner's template does not ask for it, so no patch can drop it.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      uid: 00000000-0000-4000-8000-000000000036
      creationTimestamp: '2026-11-02T08:00:00Z'
      labels: {kubernetes.io/hostname: a, kubernetes.io/os: linux, topology.kubernetes.io/zone: east-a}
    status:
      allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
      nodeInfo: {kubeletVersion: v1.34.3}
  - apiVersion: v1
    kind: Node
    metadata:
      name: b
      uid: 00000000-0000-4000-8000-000000000037
      creationTimestamp: '2026-11-02T08:00:00Z'
      labels: {kubernetes.io/hostname: b, kubernetes.io/os: linux, topology.kubernetes.io/zone: east-a}
    status:
      allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
      nodeInfo: {kubeletVersion: v1.34.3}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: proxy-5d8
      namespace: default
      uid: 00000000-0000-4000-8000-000000000035
      creationTimestamp: '2026-11-02T08:00:00Z'
    spec:
      replicas: 1
      selector: {matchLabels: {app: proxy-5d8}}
      template: {metadata: {labels: {app: proxy-5d8}}, spec: {containers: [{name: app, image: example/app:1, resources: {requests: {cpu: 100m}}}]}}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: proxy-5d8-k
      namespace: default
      uid: 00000000-0000-4000-8000-000000000038
      creationTimestamp: '2026-11-02T08:00:00Z'
      labels: {app: proxy-5d8}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: proxy-5d8, uid: 00000000-0000-4000-8000-000000000035, controller: true}]
    spec:
      priority: 0
      schedulerName: default-scheduler
      containers: [{name: app, image: example/app:1, resources: {requests: {cpu: 100m, vpc.amazonaws.com/pod-eni: '1'}, limits: {vpc.amazonaws.com/pod-eni: '1'}}}]
    status:
      phase: Pending
