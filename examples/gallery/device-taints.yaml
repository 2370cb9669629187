apiVersion: schedscope/v1
kind: Scenario
title: A tainted device is kept from new claims
description: >-
  A driver can taint one device, and leave the rest of its node in use. Only a request that tolerates
  the taint gets that device.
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
          devices:
            - name: gpu-0
            - name: gpu-1
              taints: [{key: overheated, effect: NoSchedule}]
      - metadata: {name: node-b}
        spec:
          driver: gpu.example.com
          nodeName: node-b
          pool: {name: node-b, resourceSliceCount: 1}
          devices:
            - name: gpu-0
              taints: [{key: old-firmware, effect: NoSchedule}]
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaimList
    items:
      - metadata: {name: train-gpu}
        spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}
      - metadata: {name: tune-gpu}
        spec:
          devices:
            requests:
              - name: gpu
                exactly:
                  deviceClassName: gpu
                  tolerations: [{key: old-firmware, operator: Exists}]
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: train}
        spec:
          resourceClaims: [{name: gpu, resourceClaimName: train-gpu}]
          containers: [{name: app, image: train, resources: {claims: [{name: gpu}]}}]
      - metadata: {name: tune}
        spec:
          resourceClaims: [{name: gpu, resourceClaimName: tune-gpu}]
          containers: [{name: app, image: tune, resources: {claims: [{name: gpu}]}}]
clusterExpect:
  - {pod: train, node: node-a}
  - {pod: tune, node: node-b}
controls:
  - label: tune tolerates
    bind: {kind: ResourceClaim, name: tune-gpu, path: "spec.devices.requests[0].exactly.tolerations"}
    choice:
      - {label: nothing}
      - {label: old-firmware, value: [{key: old-firmware, operator: Exists}]}
      - {label: overheated, value: [{key: overheated, operator: Exists}]}
