# The claim waits for disk.example.com, which no node has.
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Node, metadata: {name: a, uid: a}, status: {allocatable: {cpu: "4", memory: 8Gi, pods: "110"}}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disk, uid: sc}, provisioner: disk.example.com, volumeBindingMode: WaitForFirstConsumer}
  - {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: a, uid: cn}, spec: {drivers: []}}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, namespace: default, uid: pvc, annotations: {volume.kubernetes.io/selected-node: a}}
    spec: {accessModes: [ReadWriteOnce], storageClassName: disk, resources: {requests: {storage: 1Gi}}}
    status: {phase: Pending}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db, namespace: default, uid: p}
    spec: {containers: [{name: c, image: x}], volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]}
    status:
      phase: Pending
      conditions: [{type: PodScheduled, status: "False", reason: SchedulerError, message: 'running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded'}]
