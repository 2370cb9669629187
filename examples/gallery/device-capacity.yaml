apiVersion: schedscope/v1
kind: Scenario
title: Claims share a device while its capacity lasts
description: >-
  A device can allow several allocations. Each takes the amount that it asks for, rounded up to a
  step that the driver allows.
kubernetes: "1.36"
figure: {pod: tune}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {gpu: first}}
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
          devices: &shared
            - name: gpu-0
              allowMultipleAllocations: true
              capacity:
                memory:
                  value: 80Gi
                  requestPolicy: {default: 10Gi, validRange: {min: 10Gi, step: 10Gi}}
      - metadata: {name: node-b}
        spec:
          driver: gpu.example.com
          nodeName: node-b
          pool: {name: node-b, resourceSliceCount: 1}
          devices: *shared
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaimList
    items:
      - metadata: {name: serve-gpu}
        spec:
          devices:
            requests:
              - name: gpu
                exactly:
                  deviceClassName: gpu
                  capacity: {requests: {memory: 20Gi}}
      - metadata: {name: train-gpu}
        spec:
          devices:
            requests:
              - name: gpu
                exactly:
                  deviceClassName: gpu
                  capacity: {requests: {memory: 40Gi}}
      - metadata: {name: embed-gpu}
        spec:
          devices:
            requests:
              - name: gpu
                exactly:
                  deviceClassName: gpu
                  capacity: {requests: {memory: 30Gi}}
      - metadata: {name: tune-gpu}
        spec:
          devices:
            requests:
              - name: gpu
                exactly:
                  deviceClassName: gpu
                  capacity: {requests: {memory: 25Gi}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: serve}
        spec:
          nodeSelector: {gpu: first}
          resourceClaims: [{name: gpu, resourceClaimName: serve-gpu}]
          containers: [{name: app, image: serve, resources: {claims: [{name: gpu}]}}]
      - metadata: {name: train}
        spec:
          nodeSelector: {gpu: first}
          resourceClaims: [{name: gpu, resourceClaimName: train-gpu}]
          containers: [{name: app, image: train, resources: {claims: [{name: gpu}]}}]
      - metadata: {name: embed}
        spec:
          resourceClaims: [{name: gpu, resourceClaimName: embed-gpu}]
          containers: [{name: app, image: embed, resources: {claims: [{name: gpu}]}}]
      - metadata: {name: tune}
        spec:
          resourceClaims: [{name: gpu, resourceClaimName: tune-gpu}]
          containers: [{name: app, image: tune, resources: {claims: [{name: gpu}]}}]
clusterExpect:
  - {pod: train, node: node-a}
  - {pod: embed, node: node-b}
  - {pod: tune, node: node-b}
controls:
  - label: tune asks for
    bind: {kind: ResourceClaim, name: tune-gpu, path: "spec.devices.requests[0].exactly.capacity.requests.memory"}
    slider: {min: 5Gi, max: 60Gi, step: 5Gi}
