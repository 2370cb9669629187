apiVersion: schedscope/v1
kind: Scenario
title: Pending pods bring new nodes
kubernetes: "1.36"
figure: {layers: [autoscaler, resources]}
cluster:
  - apiVersion: schedscope/v1
    kind: NodeGroup
    metadata: {name: sale}
    spec:
      size: 1
      max: 3
      template:
        status: {allocatable: {cpu: 4, pods: 110}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: wallet}
    spec:
      replicas: 3
      selector: {matchLabels: {app: wallet}}
      template:
        metadata: {labels: {app: wallet}}
        spec:
          containers: [{name: app, image: wallet, resources: {requests: {cpu: 2}}}]
clusterWait: 75s
clusterExpect:
  - {node: sale-1, count: 2}
  - {node: sale-2, count: 1}
controls:
  - label: copies of wallet
    bind: {kind: Deployment, name: wallet, path: spec.replicas}
    slider: {min: 1, max: 7}
