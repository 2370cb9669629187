apiVersion: schedscope/v1
kind: Scenario
title: A new feature needs a node that declares it
description: Each kubelet lists the new features that it has. A pod that uses one can go only where it is listed.
kubernetes: "1.36"
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a}
        status: {allocatable: {cpu: 16, memory: 64Gi, pods: 110}}
      - metadata: {name: node-b}
        status:
          allocatable: {cpu: 4, memory: 16Gi, pods: 110}
          declaredFeatures: [RestartAllContainersOnContainerExits]
      - metadata: {name: node-c}
        status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - name: app
          image: train
          resources: {requests: {cpu: 1, memory: 4Gi}}
          restartPolicy: Never
          restartPolicyRules:
            - {action: RestartAllContainers, exitCodes: {operator: In, values: [42]}}
clusterExpect: {pod: train, node: node-b}
controls:
  - label: train's restart rule
    bind: {kind: Pod, name: train, path: "spec.containers[0].restartPolicyRules[0].action"}
    choice: [RestartAllContainers, Restart]
