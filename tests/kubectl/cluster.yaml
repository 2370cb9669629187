# What the recorded session starts from. Each pod fits one node at most, so there are no ties.
apiVersion: v1
kind: Namespace
metadata: { name: shop }
---
apiVersion: v1
kind: Node
metadata:
  name: a
  labels: { disk: ssd, node-role.kubernetes.io/worker: "", topology.kubernetes.io/zone: east }
status:
  capacity: { cpu: "4", memory: 16Gi, pods: "110", example.com/gpu: "2" }
  conditions: [{ type: Ready, status: "True", reason: KubeletReady, message: ready }]
  addresses: [{ type: InternalIP, address: 192.0.2.1 }]
  nodeInfo: { kubeletVersion: v1.34.3 }
---
apiVersion: v1
kind: Node
metadata: { name: b, labels: { disk: hdd } }
spec:
  taints: [{ key: team, value: db, effect: NoSchedule }]
status:
  capacity: { cpu: "2", memory: 4Gi, pods: "10" }
  conditions: [{ type: Ready, status: "False" }]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 1000
description: For the shop
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sandbox }
handler: runsc
---
apiVersion: v1
kind: Pod
metadata: { name: web, labels: { app: web, tier: front } }
spec:
  nodeSelector: { disk: ssd }
  containers:
    - name: main
      image: nginx
      ports: [{ containerPort: 80, hostPort: 8080 }]
      resources: { requests: { cpu: 500m, memory: 512Mi }, limits: { memory: 1Gi } }
---
apiVersion: v1
kind: Pod
metadata: { name: big, labels: { app: big }, annotations: { owner: ml } }
spec:
  preemptionPolicy: PreemptLowerPriority
  tolerations: [{ key: spot, operator: Exists }]
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: ScheduleAnyway
      labelSelector: { matchLabels: { app: big } }
  initContainers: [{ name: setup, image: busybox, command: [sh, -c, "true"] }]
  containers:
    - { name: main, image: trainer, resources: { requests: { cpu: "4" } } }
    - { name: side, image: proxy, env: [{ name: MODE, value: fast }] }
---
apiVersion: v1
kind: Pod
metadata: { name: held }
spec:
  schedulingGates: [{ name: example.com/quota }]
  containers: [{ name: main, image: nginx }]
---
apiVersion: v1
kind: Pod
metadata: { name: cart, namespace: shop, labels: { app: cart } }
spec:
  nodeName: a
  priorityClassName: high
  containers:
    - { name: main, image: cart, resources: { limits: { cpu: 250m, memory: 100M } } }
status:
  phase: Running
  conditions: [{ type: Ready, status: "True" }]
  containerStatuses:
    - { name: main, image: cart, imageID: "", ready: true, restartCount: 2, state: { running: {} } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api, labels: { app: api } }
spec:
  replicas: 2
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec: { containers: [{ name: main, image: api }, { name: side, image: proxy }] }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: cache }
spec:
  selector: { matchExpressions: [{ key: app, operator: In, values: [cache, redis] }] }
  template:
    metadata: { labels: { app: cache } }
    spec: { containers: [{ name: main, image: redis }] }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: old }
spec:
  selector: { app: old }
  template:
    metadata: { labels: { app: old } }
    spec: { containers: [{ name: main, image: old }] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec:
  replicas: 3
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec: { containers: [{ name: main, image: postgres }] }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: logs }
spec:
  selector: { matchLabels: { app: logs } }
  template:
    metadata: { labels: { app: logs } }
    spec: { nodeSelector: { disk: ssd }, containers: [{ name: main, image: shipper }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: report }
spec:
  completions: 3
  template:
    spec: { restartPolicy: Never, containers: [{ name: main, image: report }] }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: api }
spec: { minAvailable: 50%, selector: { matchLabels: { app: api } } }
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec: { clusterIP: 10.0.0.50, selector: { app: api }, ports: [{ port: 80 }] }
---
apiVersion: v1
kind: LimitRange
metadata: { name: sizes, namespace: shop }
spec: { limits: [{ type: Container, max: { cpu: "2" } }] }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: fast
  annotations: { storageclass.kubernetes.io/is-default-class: "true" }
provisioner: disk.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: disk-1 }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  storageClassName: fast
  csi: { driver: disk.example.com, volumeHandle: one }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data }
spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: a }
spec: { drivers: [{ name: disk.example.com, nodeID: a }] }
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: disk.example.com }
spec: { storageCapacity: true }
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: east }
storageClassName: fast
capacity: 100Gi
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: disk-1-a }
spec: { attacher: disk.example.com, nodeName: a, source: { persistentVolumeName: disk-1 } }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu }
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: a-gpus }
spec:
  driver: gpu.example.com
  nodeName: a
  pool: { name: a, generation: 1, resourceSliceCount: 1 }
  devices: [{ name: gpu-0 }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: one-gpu }
spec: { devices: { requests: [{ name: gpu, exactly: { deviceClassName: gpu } }] } }
