apiVersion: schedscope/v1
kind: Lesson
name: first-problem
title: Does the message list every problem?
description: You fix the one problem that it names.
scenario:
  kubernetes: "1.36"
  figure: {layers: [resources, taints, pod-affinity]}
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: gpu-node
        labels: {kubernetes.io/hostname: gpu-node}
      spec:
        taints: [{key: gpu, effect: NoSchedule}]
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Pod
      metadata: {name: notebook, labels: {app: notebook}}
      spec:
        nodeName: gpu-node
        tolerations: &gpu [{key: gpu, operator: Exists}]
        containers:
          - {name: main, image: notebook, resources: {requests: {cpu: 2500m, memory: 4Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: backup, labels: {app: backup}}
      spec:
        nodeName: gpu-node
        tolerations: *gpu
        containers:
          - {name: main, image: backup, resources: {requests: {cpu: 250m, memory: 1Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: metrics, labels: {app: metrics}}
      spec:
        nodeName: gpu-node
        tolerations: *gpu
        containers:
          - {name: main, image: metrics, resources: {requests: {cpu: 250m, memory: 1Gi}}}
parts:
  - predict:
      setup:
        - note: Create train.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: train, labels: {app: train}}
            spec:
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - {labelSelector: {matchLabels: {app: backup}}, topologyKey: kubernetes.io/hostname}
              containers:
                - {name: main, image: train, resources: {requests: {cpu: 2, memory: 4Gi}}}
          expect: {pod: train, rejectedBy: TaintToleration}
      text: |
        `train` is Pending. Its message, in the Why tab below the figure, names one problem: an
        untolerated taint. So you add the toleration.
      steps:
        - note: Let train tolerate the taint.
          patch:
            kind: Pod
            name: train
            merge: {spec: {tolerations: *gpu}}
          expect: {pod: train, woken: true, message: Insufficient cpu}
      question: Where will train go?
      pod: train
      explain: |
        Filters run in a fixed order, and a node is dropped at its first rejection. The message
        names only that one.

        There was too little cpu from the start, but NodeResourcesFit was never asked.
  - fix:
      text: |
        Get `train` running. The owners of `notebook` and `backup` say that you may delete their
        pods if you have to. Read the message after each change.
      goals:
        - text: train is running
          expect: {pod: train, phase: Running}
      rule: Delete only notebook or backup, and leave train as it is.
      allow:
        objects:
          - {kind: Pod, name: notebook, delete: true}
          - {kind: Pod, name: backup, delete: true}
      hints:
        - Only one pod holds enough cpu to matter. Select it, and open the ⋯ menu beside its name.
        - There is a third problem. Select `train`, and read its `affinity` in the Object tab.
      solution:
        text: Delete `notebook` for its cpu, and `backup` for the anti-affinity.
        steps:
          - delete: {kind: Pod, name: notebook}
          - delete: {kind: Pod, name: backup}
      traps:
        - text: Free the cpu, and stop there.
          steps: [{delete: {kind: Pod, name: notebook}}]
      explain: |
        There were three problems: a taint, the cpu and an anti-affinity rule. The message named
        them one at a time.

        Before an expensive fix, open "Every filter and score" in the Why tab, and check the filters
        that it marks "not run".
  - predict:
      title: Variant
      scenario:
        cluster:
          - apiVersion: v1
            kind: Node
            metadata:
              name: node-a
              labels: {kubernetes.io/hostname: node-a}
            spec:
              taints: [{key: gpu, effect: NoSchedule}]
            status:
              allocatable: {cpu: 1, memory: 4Gi, pods: 110}
          - apiVersion: v1
            kind: Node
            metadata:
              name: node-b
              labels: {kubernetes.io/hostname: node-b}
            spec:
              unschedulable: true
            status:
              allocatable: {cpu: 1, memory: 4Gi, pods: 110}
          - apiVersion: v1
            kind: Node
            metadata:
              name: node-c
              labels: {kubernetes.io/hostname: node-c}
            status:
              allocatable: {cpu: 1, memory: 4Gi, pods: 110}
      text: |
        All three nodes have just 1 cpu, and the pod requests 2. One node is also tainted, and one
        is cordoned.
      steps:
        - note: Create web, which requests 2 cpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec:
              containers:
                - {name: main, image: web, resources: {requests: {cpu: 2, memory: 1Gi}}}
      question: How many nodes will the message say have insufficient cpu?
      choices:
        - {text: One, expect: {pod: web, message: 1 Insufficient cpu}}
        - {text: Two, expect: {pod: web, message: 2 Insufficient cpu}}
        - {text: Three, expect: {pod: web, message: 3 Insufficient cpu}}
      explain: |
        Each node is counted under the first filter that rejects it. Only node-c got as far as the
        cpu check.

        The message suggests that an uncordon would help. It would not.
