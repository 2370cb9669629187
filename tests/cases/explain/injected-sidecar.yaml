apiVersion: schedscope/v1
kind: Scenario
title: A webhook adds a sidecar to the pod
description: >-
  The template has no mesh-proxy, so a fix lowers only the request of its own container.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a, disk: ssd-fast, zone: z}
      uid: node-a
    spec: {}
    status:
      capacity: {cpu: '4', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: default
      name: big
      labels: {app: big, v: '1'}
      uid: pod-big
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: 3850m}}}]
      nodeName: a
      priority: 2000001000
    status:
      phase: Running
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      namespace: default
      name: web
      uid: deployment-web
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: 100m}}}]}}
      replicas: 1
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      namespace: default
      name: web-abc
      uid: replicaset-web-abc
      labels: {app: web}
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: deployment-web, controller: true}]
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: 100m}}}]}}
      replicas: 1
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: default
      name: web-abc-1
      labels: {app: web, v: '1'}
      uid: pod-web-abc-1
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-abc, uid: replicaset-web-abc, controller: true}]
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: c:1, resources: {requests: {cpu: 100m}}}, {name: mesh-proxy, image: mesh-proxy:1, resources: {requests: {cpu: 100m}}}]
