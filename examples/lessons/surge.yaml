apiVersion: schedscope/v1
kind: Lesson
name: surge
title: Is one replica per node always safe?
description: Anti-affinity meets a rolling update.
scenario:
  kubernetes: "1.36"
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-c
        labels: {kubernetes.io/hostname: node-c}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 3
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web, version: v1}}
          spec:
            affinity: &apart
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - {labelSelector: {matchLabels: {app: web}}, topologyKey: kubernetes.io/hostname}
            containers:
              - name: main
                image: web:v1
                resources: {requests: {cpu: 1, memory: 2Gi}}
parts:
  - predict:
      text: |
        Three replicas run on three nodes, and a pod anti-affinity allows only one on each. Every
        node has free cpu.

        You roll out version 2, with the default update strategy.
      steps:
        - note: Roll out version 2.
          apply: &v2
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 3
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web, version: v2}}
                spec:
                  affinity: *apart
                  containers:
                    - name: main
                      image: web:v2
                      resources: {requests: {cpu: 1, memory: 2Gi}}
          expect: {rejectedBy: InterPodAffinity, count: 1}
      question: How many pods will end up running version 2?
      choices:
        - {text: All three, expect: {selector: &new {matchLabels: {version: v2}}, phase: Running, count: 3}}
        - {text: One, expect: {selector: *new, phase: Running, count: 1}}
        - {text: None, expect: {selector: *new, phase: Running, count: 0}}
      explain: |
        By default a quarter of the replicas may be unavailable, rounded down. A quarter of three is
        none, so a new pod must be ready before an old one goes.

        But each node has an old pod, which keeps the new one out. Each waits for the other.
  - fix:
      text: |
        Let the rollout finish on these three nodes.
      edit: *v2
      goals:
        - text: Three pods are running version 2
          expect: {selector: *new, phase: Running, count: 3}
        - text: No pod of version 1 is left
          expect: {selector: {matchLabels: {version: v1}}, count: 0}
      rule: Change only the update strategy. Keep the anti-affinity, and add no node.
      allow:
        objects:
          - {kind: Deployment, name: web, change: [spec.strategy]}
      hints:
        - One old pod has to go before its replacement can come.
        - "Beside `replicas`, add `strategy: {rollingUpdate: {maxUnavailable: 1}}`."
      solution:
        text: Allow one replica to be unavailable.
        edit:
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web}
          spec:
            replicas: 3
            strategy: {rollingUpdate: {maxUnavailable: 1}}
            selector: {matchLabels: {app: web}}
            template:
              metadata: {labels: {app: web, version: v2}}
              spec:
                affinity: *apart
                containers:
                  - name: main
                    image: web:v2
                    resources: {requests: {cpu: 1, memory: 2Gi}}
      traps:
        - text: Allow a larger surge.
          edit:
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 3
              strategy: {rollingUpdate: {maxSurge: 3}}
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web, version: v2}}
                spec:
                  affinity: *apart
                  containers:
                    - name: main
                      image: web:v2
                      resources: {requests: {cpu: 1, memory: 2Gi}}
        - text: Delete the Deployment, and create it again.
          steps: [{delete: {kind: Deployment, name: web}}, {apply: *v2}]
      explain: |
        Once an old pod may go first, its node is free for a new one.

        The cost is one replica fewer during each rollout. A spare node would avoid that.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - note: Add a fourth node.
          apply:
            apiVersion: v1
            kind: Node
            metadata:
              name: node-d
              labels: {kubernetes.io/hostname: node-d}
            status:
              allocatable: {cpu: 4, memory: 16Gi, pods: 110}
        - note: Scale web to four.
          patch: {kind: Deployment, name: web, merge: {spec: {replicas: 4}}}
      text: |
        Now there are four replicas on four nodes. Again no node is spare, and the update strategy
        is the default.
      steps:
        - note: Roll out version 2.
          apply:
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 4
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web, version: v2}}
                spec:
                  affinity: *apart
                  containers:
                    - name: main
                      image: web:v2
                      resources: {requests: {cpu: 1, memory: 2Gi}}
      question: How many pods will end up running version 2?
      choices:
        - {text: All four, expect: {selector: *new, phase: Running, count: 4}}
        - {text: One, expect: {selector: *new, phase: Running, count: 1}}
        - {text: None, expect: {selector: *new, phase: Running, count: 0}}
      explain: |
        A quarter of four is one, so an old pod may go first.

        The same manifest can roll out in a large cluster and get stuck in a small one.
