# A made-up shop, as `kubectl get nodes,pods -A -o yaml` would show it, less what scheduling ignores.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: control-1
      uid: "b7e9c805"
      labels: { kubernetes.io/hostname: control-1, topology.kubernetes.io/zone: eu-a }
    spec:
      taints: [{ key: node-role.kubernetes.io/control-plane, effect: NoSchedule }]
    status:
      allocatable: { cpu: "2", memory: 4Gi, pods: "110" }
      nodeInfo: { kubeletVersion: v1.34.3 }
  - apiVersion: v1
    kind: Node
    metadata:
      name: gpu-1
      uid: "9cfaee34"
      labels: { kubernetes.io/hostname: gpu-1, topology.kubernetes.io/zone: eu-a, accelerator: t4 }
    spec:
      taints: [{ key: nvidia.com/gpu, value: present, effect: NoSchedule }]
    status:
      allocatable: { cpu: "8", memory: 32Gi, pods: "110", nvidia.com/gpu: "1" }
      nodeInfo: { kubeletVersion: v1.34.3 }
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-1
      uid: "fd8beb38"
      labels: { kubernetes.io/hostname: worker-1, topology.kubernetes.io/zone: eu-a, disk: ssd }
    status:
      allocatable: { cpu: "4", memory: 16Gi, pods: "110" }
      nodeInfo: { kubeletVersion: v1.34.3 }
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-2
      uid: "61bcd006"
      labels: { kubernetes.io/hostname: worker-2, topology.kubernetes.io/zone: eu-b, disk: ssd }
    status:
      allocatable: { cpu: "4", memory: 16Gi, pods: "110" }
      nodeInfo: { kubeletVersion: v1.34.3 }
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-3
      uid: "da1cdcd7"
      labels: { kubernetes.io/hostname: worker-3, topology.kubernetes.io/zone: eu-b }
    status:
      allocatable: { cpu: "4", memory: 16Gi, pods: "110" }
      nodeInfo: { kubeletVersion: v1.34.3 }
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-4
      uid: "20da8af1"
      labels: { kubernetes.io/hostname: worker-4, topology.kubernetes.io/zone: eu-a }
    spec: { unschedulable: true }
    status:
      allocatable: { cpu: "2", memory: 8Gi, pods: "110" }
      nodeInfo: { kubeletVersion: v1.34.3 }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: cart-7d9c6b5f4-4kq7n
      namespace: shop
      uid: "919124f0"
      labels: { app: cart, pod-template-hash: 7d9c6b5f4 }
      ownerReferences:
        - { apiVersion: apps/v1, kind: ReplicaSet, name: cart-7d9c6b5f4, uid: "5f99a983", controller: true }
    spec:
      nodeName: worker-1
      containers:
        - name: cart
          image: example.com/cart:1.4
          resources: { requests: { cpu: 500m, memory: 1Gi } }
      affinity: &apart
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - { labelSelector: { matchLabels: { app: cart } }, topologyKey: kubernetes.io/hostname }
    status: { phase: Running }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: cart-7d9c6b5f4-8zr2w
      namespace: shop
      uid: "aa0292f0"
      labels: { app: cart, pod-template-hash: 7d9c6b5f4 }
      ownerReferences:
        - { apiVersion: apps/v1, kind: ReplicaSet, name: cart-7d9c6b5f4, uid: "5f99a983", controller: true }
    spec:
      nodeName: worker-2
      containers:
        - name: cart
          image: example.com/cart:1.4
          resources: { requests: { cpu: 500m, memory: 1Gi } }
      affinity: *apart
    status: { phase: Running }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: cart-7d9c6b5f4-m5t9x
      namespace: shop
      uid: "ddc6d34a"
      labels: { app: cart, pod-template-hash: 7d9c6b5f4 }
      ownerReferences:
        - { apiVersion: apps/v1, kind: ReplicaSet, name: cart-7d9c6b5f4, uid: "5f99a983", controller: true }
    spec:
      nodeName: worker-3
      containers:
        - name: cart
          image: example.com/cart:1.4
          resources: { requests: { cpu: 500m, memory: 1Gi } }
      affinity: *apart
    status: { phase: Running }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: catalog-5c8f7d6b9-h2p4v
      namespace: shop
      uid: "210196c2"
      labels: { app: catalog, pod-template-hash: 5c8f7d6b9 }
      ownerReferences:
        - { apiVersion: apps/v1, kind: ReplicaSet, name: catalog-5c8f7d6b9, uid: "36d4668e", controller: true }
    spec:
      nodeName: worker-1
      containers:
        - name: catalog
          image: example.com/catalog:1.4
          resources: { requests: { cpu: 1500m, memory: 4Gi } }
    status: { phase: Running }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: catalog-5c8f7d6b9-w7n6c
      namespace: shop
      uid: "f6f5e3e3"
      labels: { app: catalog, pod-template-hash: 5c8f7d6b9 }
      ownerReferences:
        - { apiVersion: apps/v1, kind: ReplicaSet, name: catalog-5c8f7d6b9, uid: "36d4668e", controller: true }
    spec:
      nodeName: worker-2
      containers:
        - name: catalog
          image: example.com/catalog:1.4
          resources: { requests: { cpu: 1500m, memory: 4Gi } }
    status: { phase: Running }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: frontend-6b4d9f8c7-j9s5d
      namespace: shop
      uid: "32c0c371"
      labels: { app: frontend, pod-template-hash: 6b4d9f8c7 }
      ownerReferences:
        - { apiVersion: apps/v1, kind: ReplicaSet, name: frontend-6b4d9f8c7, uid: "7fdb4160", controller: true }
    spec:
      nodeName: worker-3
      containers:
        - name: frontend
          image: example.com/frontend:1.4
          resources: { requests: { cpu: 1200m, memory: 2Gi } }
    status: { phase: Running }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: analytics-8f6c5d7b4-x4l8q
      namespace: data
      uid: "47ef0191"
      labels: { app: analytics, pod-template-hash: 8f6c5d7b4 }
      ownerReferences:
        - { apiVersion: apps/v1, kind: ReplicaSet, name: analytics-8f6c5d7b4, uid: "42538766", controller: true }
    spec:
      containers:
        - name: analytics
          image: example.com/analytics:1.4
          resources: { requests: { cpu: 2500m, memory: 4Gi } }
    status: { phase: Pending }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: train-v6b2k
      namespace: ml
      uid: "9418ea41"
      labels: { app: train }
      ownerReferences:
        - { apiVersion: batch/v1, kind: Job, name: train, uid: "61b3a8fa", controller: true }
    spec:
      containers:
        - name: train
          image: example.com/train:1.4
          resources: { limits: { nvidia.com/gpu: "1" }, requests: { cpu: "2", nvidia.com/gpu: "1" } }
      nodeSelector: { accelerator: t4 }
    status: { phase: Pending }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: cart-7d9c6b5f4-r3g6b
      namespace: shop
      uid: "adecb907"
      labels: { app: cart, pod-template-hash: 7d9c6b5f4 }
      ownerReferences:
        - { apiVersion: apps/v1, kind: ReplicaSet, name: cart-7d9c6b5f4, uid: "5f99a983", controller: true }
    spec:
      containers:
        - name: cart
          image: example.com/cart:1.4
          resources: { requests: { cpu: 500m, memory: 1Gi } }
      affinity: *apart
    status: { phase: Pending }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: search-9b7f4c6d8-c8d2f
      namespace: shop
      uid: "1149abc0"
      labels: { app: search, pod-template-hash: 9b7f4c6d8 }
      ownerReferences:
        - { apiVersion: apps/v1, kind: ReplicaSet, name: search-9b7f4c6d8, uid: "ce15dc8b", controller: true }
    spec:
      containers:
        - name: search
          image: example.com/search:1.4
          resources: { requests: { cpu: 250m, memory: 2Gi } }
      nodeSelector: { disk: sdd }
    status: { phase: Pending }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: orders-0
      namespace: data
      uid: "27fce5e4"
      labels: { app: orders }
      ownerReferences:
        - { apiVersion: apps/v1, kind: StatefulSet, name: orders, uid: "12c500ed", controller: true }
    spec:
      containers:
        - name: orders
          image: example.com/orders:1.4
          resources: { requests: { cpu: 250m, memory: 1Gi } }
      volumes: [{ name: data, persistentVolumeClaim: { claimName: data-orders-0 } }]
    status: { phase: Pending }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: report-n7f5z
      namespace: data
      uid: "b053545a"
      labels: { app: report }
      ownerReferences:
        - { apiVersion: batch/v1, kind: Job, name: report, uid: "e98d2f00", controller: true }
    spec:
      containers:
        - name: report
          image: example.com/report:1.4
          resources: { requests: { cpu: 250m, memory: 1Gi } }
      schedulingGates: [{ name: example.com/quota }]
    status: { phase: Pending }
