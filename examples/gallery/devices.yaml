apiVersion: schedscope/v1
kind: Scenario
title: A claim needs free devices on one node
description: >-
  A driver lists each node's devices, and a pod claims some. A device that one claim holds is not
  free for another.
kubernetes: "1.36"
figure: {pod: tune}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110}}
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}, spec: {}}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSliceList
    items:
      - metadata: {name: node-a}
        spec:
          driver: gpu.example.com
          nodeName: node-a
          pool: {name: node-a, resourceSliceCount: 1}
          devices: [{name: gpu-0}, {name: gpu-1}, {name: gpu-2}, {name: gpu-3}]
      - metadata: {name: node-b}
        spec:
          driver: gpu.example.com
          nodeName: node-b
          pool: {name: node-b, resourceSliceCount: 1}
          devices: [{name: gpu-0}, {name: gpu-1}]
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaimList
    items:
      - metadata: {name: train-gpus}
        spec: {devices: {requests: [{name: gpus, exactly: {deviceClassName: gpu, count: 3}}]}}
      - metadata: {name: tune-gpus}
        spec: {devices: {requests: [{name: gpus, exactly: {deviceClassName: gpu, count: 2}}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: train}
        spec:
          resourceClaims: [{name: gpus, resourceClaimName: train-gpus}]
          containers: [{name: app, image: train, resources: {claims: [{name: gpus}]}}]
      - metadata: {name: tune}
        spec:
          resourceClaims: [{name: gpus, resourceClaimName: tune-gpus}]
          containers: [{name: app, image: tune, resources: {claims: [{name: gpus}]}}]
clusterExpect:
  - {pod: train, node: node-a}
  - {pod: tune, node: node-b}
controls:
  - label: tune claims
    bind: {kind: ResourceClaim, name: tune-gpus, path: "spec.devices.requests[0].exactly.count"}
    slider: {min: 1, max: 3, unit: gpu}
