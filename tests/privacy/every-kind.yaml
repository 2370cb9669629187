# A valid object of each kind that the engine models, with each kind of part. Every value that
# scheduling does not read holds the word "marker". The pod shop/web fits on no node.
apiVersion: v1
kind: Namespace
metadata: {name: shop, annotations: {marker.example.com/owner: marker}}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {kubernetes.io/hostname: a, topology.kubernetes.io/zone: west}
spec:
  taints: [{key: spot, effect: PreferNoSchedule}]
status:
  allocatable: {cpu: 2, memory: 8Gi, pods: 110}
  conditions: [{type: Ready, status: "True"}]
  images: [{names: ["app:1"], sizeBytes: 1000}]
  addresses: [{type: InternalDNS, address: marker}]
  nodeInfo: {kubeletVersion: v1.34.3}
---
apiVersion: schedscope/v1
kind: NodeGroup
metadata: {name: spare}
spec:
  size: 0
  template: {status: {allocatable: {cpu: 1m, pods: 1}, addresses: [{type: InternalDNS, address: marker}]}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}, value: 0}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: light}
handler: light
overhead: {podFixed: {cpu: 10m}}
scheduling: {tolerations: [{key: light, operator: Exists}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: range, namespace: shop}
spec: {limits: [{type: Container, defaultRequest: {memory: 1Mi}}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: shop}
spec:
  hard: {pods: "99"}
  scopes: [NotTerminating]
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: NotIn, values: [batch]}]}
status: {hard: {pods: "99"}, used: {pods: "0"}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: budget, namespace: shop}
spec: {minAvailable: 1, selector: {matchLabels: {app: hog}}}
status: {disruptionsAllowed: 0}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{port: 80, targetPort: marker}]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: databases.example.com}
spec: {group: example.com, names: {kind: Database, plural: databases}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disk.example.com
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [west]}]}]
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disk.example.com}, spec: {storageCapacity: true}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: a}
spec: {drivers: [{name: disk.example.com, nodeID: marker, allocatable: {count: 20}}]}
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: room, namespace: shop}
storageClassName: fast
nodeTopology: {matchLabels: {topology.kubernetes.io/zone: west}}
capacity: 100Gi
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: data}
  csi: {driver: disk.example.com, volumeHandle: disk}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: Exists}]}]}}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: spare}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  storageClassName: fast
  local: {path: /marker}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]}}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop, annotations: {pv.kubernetes.io/bind-completed: "yes"}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: disk}
status: {phase: Bound}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: attached}
spec: {attacher: disk.example.com, nodeName: a, source: {persistentVolumeName: disk}}
status: {attached: true}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec: {selectors: [{cel: {expression: 'device.driver == "gpu.example.com"'}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: slice}
spec:
  driver: gpu.example.com
  nodeName: a
  pool: {name: a, generation: 1, resourceSliceCount: 1}
  devices: [{name: one, attributes: {model: {string: x}}, capacity: {memory: {value: 1Gi}}}, {name: two}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceTaintRule
metadata: {name: rule}
spec: {deviceSelector: {driver: gpu.example.com, pool: a, device: two}, taint: {key: hot, effect: NoSchedule}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: device, namespace: shop}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu}}]
    constraints: [{matchAttribute: gpu.example.com/model}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: taken, namespace: shop}
spec: {devices: {requests: [{name: gpu, firstAvailable: [{name: any, deviceClassName: gpu}]}]}}
status:
  allocation: {devices: {results: [{request: gpu/any, driver: gpu.example.com, pool: a, device: two}]}}
  reservedFor: [{resource: pods, name: hog, uid: hog}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: devices, namespace: shop}
spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}}
---
apiVersion: v1
kind: Pod
metadata: {name: hog, namespace: shop, labels: {app: hog}}
spec:
  nodeName: a
  containers: [{name: app, image: "app:1", resources: {requests: {cpu: 1}}}]
  volumes:
    - {name: a, emptyDir: {}}
    - {name: b, gitRepo: {repository: marker}}
    - {name: c, awsElasticBlockStore: {volumeID: vol-1}}
    - {name: d, gcePersistentDisk: {pdName: pd}}
    - {name: e, azureDisk: {diskURI: "https://example.com/disk", diskName: marker}}
    - {name: f, azureFile: {shareName: share, secretName: marker}}
    - {name: g, vsphereVolume: {volumePath: path}}
    - {name: h, iscsi: {iqn: "iqn.2001-04.com.example:disk", targetPortal: marker, lun: 1}}
    - {name: i, rbd: {image: disk, monitors: [monitor]}}
status:
  phase: Running
  conditions: [{type: Ready, status: "True"}]
  containerStatuses: [{name: app, state: {waiting: {reason: CrashLoopBackOff}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop, labels: {app: web}}
spec: &pod
  priorityClassName: usual
  securityContext: {sysctls: [{name: net.core.somaxconn, value: marker}]}
  imagePullSecrets: [{name: marker}]
  tolerations: [{key: spot, operator: Exists}]
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, preference: {matchExpressions: [{key: disk, operator: Exists}]}}
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}}
  resourceClaims: [{name: gpu, resourceClaimName: device}]
  volumes:
    - {name: data, persistentVolumeClaim: {claimName: data}}
    - {name: inline, csi: {driver: disk.example.com}}
    - {name: shared, nfs: {server: marker, path: /marker}}
    - {name: host, hostPath: {path: /marker}}
    - {name: secret, secret: {secretName: marker}}
    - {name: settings, configMap: {name: marker, items: [{key: marker, path: marker}]}}
    - {name: token, projected: {sources: [{serviceAccountToken: {path: marker}}]}}
  containers:
    - name: app
      image: "app:1"
      resources: {requests: {cpu: 1500m}, claims: [{name: gpu}]}
      ports: [{containerPort: 80, hostPort: 8080}]
      env: [{name: MARKER, value: marker}]
      volumeMounts: [{name: data, mountPath: /marker}]
      readinessProbe: {httpGet: {port: marker}}
      livenessProbe: {exec: {command: [marker]}}
      lifecycle: {preStop: {exec: {command: [marker]}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: front, namespace: shop}
spec:
  selector: &selector {matchLabels: {app: front}}
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1}}
  template: &template
    metadata: {labels: {app: front}}
    spec:
      containers: [{name: app, image: "app:1", resources: {requests: {cpu: 3}}, env: [{name: MARKER, value: marker}]}]
      volumes: [{name: shared, nfs: {server: marker, path: /marker}}]
status: {replicas: 0}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: set, namespace: shop}
spec:
  replicas: 0
  selector: {matchLabels: {app: set}}
  template: {metadata: {labels: {app: set}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: old, namespace: shop}
spec:
  template: {metadata: {labels: {app: old}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: "app:1"}]}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: shop}
spec:
  selector: {matchLabels: {app: agent}}
  template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: report, namespace: shop}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
status: {conditions: [{type: Suspended, status: "False"}]}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: db, namespace: shop}
spec: {password: marker, marker: 73570001}
---
apiVersion: serving.example.com/v1
kind: Service
metadata: {name: hosted, namespace: shop}
spec: {selector: {marker: marker}}
---
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
clientConnection: {kubeconfig: /marker}
leaderElection: {resourceName: marker}
extenders:
  - urlPrefix: https://user:marker@marker.example.com
    filterVerb: marker
    bindVerb: marker
    tlsConfig: {keyData: marker, serverName: marker}
profiles:
  - pluginConfig:
      - {name: OutOfTree, args: {token: marker, pins: {marker: 73570001}}}
