apiVersion: schedscope/v1
kind: Scenario
title: A LimitRange bounds claims too
description: The API server refuses the last step.
cluster:
  - apiVersion: v1
    kind: Node
    metadata:
      name: base
    status:
      capacity: {cpu: '4', memory: 8Gi, pods: '110'}
steps:
  - apply:
      apiVersion: v1
      kind: LimitRange
      metadata: {name: x}
      spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 500Mi}}]}
  - apply:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: x}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
