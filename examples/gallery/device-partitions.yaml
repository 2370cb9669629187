apiVersion: schedscope/v1
kind: Scenario
title: The partitions of one GPU share its counters
description: >-
  A driver lists each way to cut a GPU as a device, and says how much of the hardware each takes. A
  partition that nobody holds is still out of reach once the others have used up its counters.
kubernetes: "1.36"
figure: {pod: train}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 32, memory: 64Gi, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110}}
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}, spec: {}}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSliceList
    items:
      - metadata: {name: node-a-counters}
        spec:
          driver: gpu.example.com
          nodeName: node-a
          pool: {name: node-a, resourceSliceCount: 2}
          sharedCounters: [{name: gpu-0, counters: {memory: {value: 80Gi}}}]
      - metadata: {name: node-a-devices}
        spec:
          driver: gpu.example.com
          nodeName: node-a
          pool: {name: node-a, resourceSliceCount: 2}
          devices: &partitions
            - name: half-0
              attributes: {size: {string: half}}
              consumesCounters: [{counterSet: gpu-0, counters: {memory: {value: 40Gi}}}]
            - name: half-1
              attributes: {size: {string: half}}
              consumesCounters: [{counterSet: gpu-0, counters: {memory: {value: 40Gi}}}]
            - name: whole
              attributes: {size: {string: whole}}
              consumesCounters: [{counterSet: gpu-0, counters: {memory: {value: 80Gi}}}]
      - metadata: {name: node-b-counters}
        spec:
          driver: gpu.example.com
          nodeName: node-b
          pool: {name: node-b, resourceSliceCount: 2}
          sharedCounters: [{name: gpu-0, counters: {memory: {value: 80Gi}}}]
      - metadata: {name: node-b-devices}
        spec:
          driver: gpu.example.com
          nodeName: node-b
          pool: {name: node-b, resourceSliceCount: 2}
          devices: *partitions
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
                  selectors: [{cel: {expression: 'device.attributes["gpu.example.com"].size == "half"'}}]
      - metadata: {name: train-gpu}
        spec:
          devices:
            requests:
              - name: gpu
                exactly:
                  deviceClassName: gpu
                  selectors: [{cel: {expression: 'device.attributes["gpu.example.com"].size == "whole"'}}]
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: serve}
        spec:
          resourceClaims: [{name: gpu, resourceClaimName: serve-gpu}]
          containers: [{name: app, image: serve, resources: {claims: [{name: gpu}]}}]
      - metadata: {name: train}
        spec:
          resourceClaims: [{name: gpu, resourceClaimName: train-gpu}]
          containers: [{name: app, image: train, resources: {claims: [{name: gpu}]}}]
clusterExpect:
  - {pod: serve, node: node-a}
  - {pod: train, node: node-b}
controls:
  - label: train claims
    bind: {kind: ResourceClaim, name: train-gpu, path: "spec.devices.requests[0].exactly.selectors[0].cel.expression"}
    choice:
      - {label: half a GPU, value: 'device.attributes["gpu.example.com"].size == "half"'}
      - {label: a whole GPU, value: 'device.attributes["gpu.example.com"].size == "whole"'}
