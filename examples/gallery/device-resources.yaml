apiVersion: schedscope/v1
kind: Scenario
title: A device class can provide an extended resource
description: >-
  The pod asks for example.com/gpu, as it would with a device plugin. On a node that does not list
  that resource, the scheduler makes a claim for devices of the class that provides it.
kubernetes: "1.36"
figure: {pod: tune}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110, example.com/gpu: 2}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110}}
  - apiVersion: resource.k8s.io/v1
    kind: DeviceClass
    metadata: {name: gpu}
    spec: {extendedResourceName: example.com/gpu}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: node-b}
    spec:
      driver: gpu.example.com
      nodeName: node-b
      pool: {name: node-b, resourceSliceCount: 1}
      devices: [{name: gpu-0}, {name: gpu-1}, {name: gpu-2}]
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: train}
        spec:
          nodeName: node-a
          containers: [{name: app, image: train, resources: {limits: {example.com/gpu: 2}}}]
      - metadata: {name: tune}
        spec:
          containers: [{name: app, image: tune, resources: {limits: {example.com/gpu: 2}}}]
clusterExpect:
  - {pod: tune, node: node-b}
controls:
  - label: tune asks for
    bind: {kind: Pod, name: tune, path: 'spec.containers[0].resources.limits["example.com/gpu"]'}
    slider: {min: 1, max: 4, unit: gpu}
