apiVersion: schedscope/v1
kind: Scenario
title: Owners that do not replace a pod when their template changes
description: >-
  A paused Deployment must be resumed. An OnDelete DaemonSet and a StatefulSet must have the pod deleted, and
  the StatefulSets need a partition that lets it have the new template.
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
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      namespace: default
      name: web
      uid: deployment-web
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}], nodeSelector: {disk: ssd-fats}}}
      replicas: 1
      paused: true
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
      template: {metadata: {labels: {app: web, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}], nodeSelector: {disk: ssd-fats}}}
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
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeSelector: {disk: ssd-fats}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      namespace: default
      name: db
      uid: statefulset-db
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}], nodeSelector: {disk: ssd-fats}}}
      replicas: 2
      updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: default
      name: db-0
      labels: {app: db, v: '1'}
      uid: pod-db-0
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: statefulset-db, controller: true}]
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeSelector: {disk: ssd-fats}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      namespace: default
      name: kv
      uid: statefulset-kv
    spec:
      selector: {matchLabels: {app: kv}}
      template: {metadata: {labels: {app: kv, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}], nodeSelector: {disk: ssd-fats}}}
      replicas: 2
      updateStrategy: {type: RollingUpdate}
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: default
      name: kv-0
      labels: {app: kv, v: '1'}
      uid: pod-kv-0
      ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: kv, uid: statefulset-kv, controller: true}]
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]
      nodeSelector: {disk: ssd-fats}
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      namespace: default
      name: agent
      uid: daemonset-agent
    spec:
      selector: {matchLabels: {app: agent}}
      template: {metadata: {labels: {app: agent, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: 4200m}}}]}}
      updateStrategy: {type: OnDelete}
  - apiVersion: v1
    kind: Pod
    metadata:
      namespace: default
      name: agent-1
      labels: {app: agent, v: '1'}
      uid: pod-agent-1
      ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: daemonset-agent, controller: true}]
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: c, image: app:1, resources: {requests: {cpu: 4200m}}}]
