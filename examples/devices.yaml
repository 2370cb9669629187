apiVersion: schedscope/v1
kind: Scenario
title: Two pods, one large GPU
description: >-
  Each pod claims a GPU with at least 40Gi of memory, and only node-a has one. The second pod
  is not woken by the first one's deletion. It wakes when that pod's claim gives the GPU back.
kubernetes: "1.36"
figure: {layers: [devices]}
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {kubernetes.io/hostname: node-a, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  - apiVersion: v1
    kind: Node
    metadata:
      name: node-b
      labels: {kubernetes.io/hostname: node-b, kubernetes.io/os: linux, kubernetes.io/arch: amd64}
    status:
      allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  - apiVersion: resource.k8s.io/v1
    kind: DeviceClass
    metadata: {name: gpu}
    spec:
      selectors:
        - cel: {expression: device.driver == "gpu.example.com"}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: node-a-gpus}
    spec:
      driver: gpu.example.com
      nodeName: node-a
      pool: {name: node-a, generation: 1, resourceSliceCount: 1}
      devices:
        - {name: gpu-0, capacity: {memory: {value: 80Gi}}}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: node-b-gpus}
    spec:
      driver: gpu.example.com
      nodeName: node-b
      pool: {name: node-b, generation: 1, resourceSliceCount: 1}
      devices:
        - {name: gpu-0, capacity: {memory: {value: 16Gi}}}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: large-gpu}
    spec:
      spec:
        devices:
          requests:
            - name: gpu
              exactly:
                deviceClassName: gpu
                selectors:
                  - cel:
                      expression: >-
                        device.capacity["gpu.example.com"].memory.compareTo(quantity("40Gi")) >= 0
  - apiVersion: v1
    kind: Pod
    metadata: {name: train, labels: {app: train}}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: large-gpu}]
      containers:
        - {name: main, image: train, resources: {requests: {cpu: 2}, claims: [{name: gpu}]}}
clusterExpect: {pod: train, node: node-a}
steps:
  - note: A second pod wants a large GPU too.
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: tune, labels: {app: tune}}
      spec:
        resourceClaims: [{name: gpu, resourceClaimTemplateName: large-gpu}]
        containers:
          - {name: main, image: tune, resources: {requests: {cpu: 2}, claims: [{name: gpu}]}}
    expect: {pod: tune, rejectedBy: DynamicResources}
  - note: Delete the first pod, which frees its GPU.
    delete: {kind: Pod, name: train}
    expect: {pod: tune, wokenBy: resource.k8s.io/ResourceClaimUpdate, node: node-a}
