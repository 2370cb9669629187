# The pod needs a node in east-b, by both of the labels that tell a zone.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      uid: 00000000-0000-4000-8000-000000000029
      creationTimestamp: '2026-11-02T08:00:00Z'
      labels: {kubernetes.io/hostname: a, kubernetes.io/os: linux, topology.kubernetes.io/zone: east-a, topology.disk.example.com/zone: east-a}
    status:
      allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
      nodeInfo: {kubeletVersion: v1.34.3}
  - apiVersion: v1
    kind: Node
    metadata:
      name: c
      uid: 00000000-0000-4000-8000-000000000030
      creationTimestamp: '2026-11-02T08:00:00Z'
      labels: {kubernetes.io/hostname: c, kubernetes.io/os: linux, topology.kubernetes.io/zone: east-c, topology.disk.example.com/zone: east-c}
    status:
      allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
      nodeInfo: {kubeletVersion: v1.34.3}
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: disk
      uid: 00000000-0000-4000-8000-000000000031
    provisioner: disk.example.com
    volumeBindingMode: WaitForFirstConsumer
  - apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: pv-data
      uid: 00000000-0000-4000-8000-000000000032
    spec:
      capacity: {storage: 10Gi}
      accessModes: [ReadWriteOnce]
      storageClassName: disk
      claimRef: {name: data, namespace: default}
      csi: {driver: disk.example.com, volumeHandle: v1}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.disk.example.com/zone, operator: In, values: [east-b]}]}]}}
    status:
      phase: Bound
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
      namespace: default
      uid: 00000000-0000-4000-8000-000000000033
      annotations: {pv.kubernetes.io/bind-completed: 'yes'}
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: disk
      volumeName: pv-data
      resources: {requests: {storage: 10Gi}}
    status:
      phase: Bound
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: metrics
      namespace: default
      uid: 00000000-0000-4000-8000-000000000028
      creationTimestamp: '2026-11-02T08:00:00Z'
    spec:
      replicas: 1
      serviceName: metrics
      selector: {matchLabels: {app: metrics}}
      template: {metadata: {labels: {app: metrics}}, spec: {containers: [{name: app, image: example/app:1, resources: {requests: {cpu: 100m}}}], volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: metrics-0
      namespace: default
      uid: 00000000-0000-4000-8000-000000000034
      creationTimestamp: '2026-11-02T08:00:00Z'
      labels: {app: metrics}
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: metrics, uid: 00000000-0000-4000-8000-000000000028, controller: true}]
    spec:
      priority: 0
      schedulerName: default-scheduler
      containers: [{name: app, image: example/app:1, resources: {requests: {cpu: 100m}}}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
    status:
      phase: Pending
