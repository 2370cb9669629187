apiVersion: schedscope/v1
kind: Scenario
title: A manifest applied over its own stored form starts no rollout
description: >-
  The cluster holds each template as an API server stores it, and the step applies it as people write it.
  There is no new ReplicaSet and no new pod.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {kubernetes.io/hostname: a}
    spec: {}
    status:
      capacity: {cpu: '16', memory: 16Gi, pods: '110'}
      conditions: [{type: Ready, status: 'True'}]
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: number
    spec:
      selector: {matchLabels: {app: number}}
      template: {metadata: {labels: {app: number, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}]}}
      replicas: 1
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: decimal
    spec:
      selector: {matchLabels: {app: decimal}}
      template: {metadata: {labels: {app: decimal, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: 500m}}}]}}
      replicas: 1
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: latest
    spec:
      selector: {matchLabels: {app: latest}}
      template: {metadata: {labels: {app: latest, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}, imagePullPolicy: Always}]}}
      replicas: 1
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: mount
    spec:
      selector: {matchLabels: {app: mount}}
      template: {metadata: {labels: {app: mount, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}, volumeMounts: [{name: v, mountPath: /v}]}], volumes: [{name: v, emptyDir: {}}]}}
      replicas: 1
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: host
    spec:
      selector: {matchLabels: {app: host}}
      template: {metadata: {labels: {app: host, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}], volumes: [{name: v, hostPath: {path: /l, type: ''}}]}}
      replicas: 1
steps:
  - apply:
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: number}, spec: {selector: {matchLabels: {app: number}}, template: {metadata: {labels: {app: number, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: 1}}}]}}, replicas: 1}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: decimal}, spec: {selector: {matchLabels: {app: decimal}}, template: {metadata: {labels: {app: decimal, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: 0.5}}}]}}, replicas: 1}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: latest}, spec: {selector: {matchLabels: {app: latest}}, template: {metadata: {labels: {app: latest, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app, resources: {requests: {cpu: '1'}}}]}}, replicas: 1}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: mount}, spec: {selector: {matchLabels: {app: mount}}, template: {metadata: {labels: {app: mount, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}, volumeMounts: [{name: v, mountPath: /v, readOnly: false}]}], volumes: [{name: v, emptyDir: {}}]}}, replicas: 1}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: host}, spec: {selector: {matchLabels: {app: host}}, template: {metadata: {labels: {app: host, v: '1'}}, spec: {terminationGracePeriodSeconds: 1, containers: [{name: c, image: app:1, resources: {requests: {cpu: '1'}}}], volumes: [{name: v, hostPath: {path: /l}}]}}, replicas: 1}}
    expect:
      - {selector: {matchLabels: {app: number}}, attempts: 0}
      - {selector: {matchLabels: {app: decimal}}, attempts: 0}
      - {selector: {matchLabels: {app: latest}}, attempts: 0}
      - {selector: {matchLabels: {app: mount}}, attempts: 0}
      - {selector: {matchLabels: {app: host}}, attempts: 0}
