apiVersion: schedscope/v1
kind: Scenario
title: A host port has one holder on each node
description: A pod that asks for a port of the node itself needs a node where that port is free.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-b}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
      - metadata: {name: node-c}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: ingress}
        spec:
          nodeName: node-a
          containers:
            - name: app
              image: ingress
              ports: [{containerPort: 80, hostPort: 80}, {containerPort: 443, hostPort: 443}]
      - metadata: {name: blog}
        spec:
          nodeName: node-b
          containers: [{name: app, image: blog, ports: [{containerPort: 80, hostPort: 80}]}]
      - metadata: {name: vpn}
        spec:
          nodeName: node-c
          containers: [{name: app, image: vpn, ports: [{containerPort: 443, hostPort: 443}]}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: proxy}
    spec:
      containers: [{name: app, image: proxy, ports: [{containerPort: 8080, hostPort: 80}]}]
clusterExpect: {pod: proxy, node: node-c}
controls:
  - label: hostPort of proxy
    bind: {kind: Pod, name: proxy, path: "spec.containers[0].ports[0].hostPort"}
    choice: [80, 443, 8080]
