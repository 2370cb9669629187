apiVersion: schedscope/v1
kind: Scenario
title: A pod waits until its device is attached
description: >-
  This GPU is attached to a node only after the scheduler has picked one. The pod keeps its place and
  waits, until the driver reports the binding condition or a minute has passed.
kubernetes: "1.36"
figure: {pod: train, layers: [devices, framework]}
scheduler:
  profiles: [{pluginConfig: [{name: DynamicResources, args: {bindingTimeout: 1m}}]}]
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b, labels: {fabric: east}}
        status: {allocatable: {cpu: 8, memory: 16Gi, pods: 110}}
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}, spec: {}}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: fabric}
    spec:
      driver: gpu.example.com
      nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: fabric, operator: Exists}]}]}
      pool: {name: fabric, resourceSliceCount: 1}
      devices:
        - name: gpu-0
          bindsToNode: true
          bindingConditions: [Attached]
          bindingFailureConditions: [AttachFailed]
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaim
    metadata: {name: train-gpu}
    spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}
steps:
  - note: The claim gets its device, and the pod waits at PreBind.
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: train}
      spec:
        resourceClaims: [{name: gpu, resourceClaimName: train-gpu}]
        containers: [{name: app, image: train, resources: {claims: [{name: gpu}]}}]
    wait: 20s
    expect: [{pod: train, bound: false}]
  - note: The driver reports on the device. The scheduler looks every five seconds.
    patch:
      kind: ResourceClaim
      name: train-gpu
      merge:
        status:
          devices:
            - driver: gpu.example.com
              pool: fabric
              device: gpu-0
              conditions:
                - {type: Attached, status: "True", reason: Reported, lastTransitionTime: "2026-01-01T00:00:20Z"}
    wait: 5500ms
    expect: [{pod: train, node: node-b}]
controls:
  - label: the driver reports
    bind: steps[1].patch.merge.status.devices[0].conditions[0].type
    choice: [Attached, AttachFailed]
