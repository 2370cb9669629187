apiVersion: schedscope/v1
kind: Lesson
name: fragments
title: Does free capacity add up?
description: Three cpu are free, and a pod wants two.
scenario:
  kubernetes: "1.36"
  cluster:
    - &node
      apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a}
      status:
        allocatable: {cpu: 2, memory: 4Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b}
      status:
        allocatable: {cpu: 2, memory: 4Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-c
        labels: {kubernetes.io/hostname: node-c}
      status:
        allocatable: {cpu: 2, memory: 4Gi, pods: 110}
parts:
  - predict:
      setup:
        - note: Create three small pods.
          apply:
            - &small
              apiVersion: v1
              kind: Pod
              metadata: {name: small-1, labels: {app: small}}
              spec: &small-spec
                containers:
                  - {name: main, image: small, resources: {requests: {cpu: 1, memory: 2Gi}}}
            - apiVersion: v1
              kind: Pod
              metadata: {name: small-2, labels: {app: small}}
              spec:
                containers:
                  - {name: main, image: small, resources: {requests: {cpu: 1, memory: 2Gi}}}
            - apiVersion: v1
              kind: Pod
              metadata: {name: small-3, labels: {app: small}}
              spec:
                containers:
                  - {name: main, image: small, resources: {requests: {cpu: 1, memory: 2Gi}}}
      text: |
        Three nodes have 2 cpu each. The scheduler has put one small pod on each, so half of the
        cluster is free: 3 cpu.

        You create `large`, which requests 2 cpu.
      steps:
        - note: Create large, which requests 2 cpu.
          apply: &large
            apiVersion: v1
            kind: Pod
            metadata: {name: large, labels: {app: large}}
            spec:
              containers:
                - {name: main, image: large, resources: {requests: {cpu: 2, memory: 2Gi}}}
          expect: {pod: large, message: 3 Insufficient cpu}
      question: Where will large go?
      pod: large
      explain: |
        A pod runs on one node, so it needs its 2 cpu in one place. Each node is judged alone, and
        each has only 1.

        Moving one small pod would make room. The scheduler never does that.
  - fix:
      text: |
        The small pods were spread out because the plugin NodeResourcesFit gives the emptiest node
        the best score. That is a setting in the scheduler's profile.

        Change it under Tools, Profile, below the figure. The same four pods will then arrive again.
      goals:
        - text: All four pods are running
          expect: {phase: Running, count: 4}
        - text: It would work in a larger cluster too
          trial:
            after:
              - apply:
                  - {<<: *node, metadata: {name: node-d}}
                  - {<<: *node, metadata: {name: node-e}}
                  - {<<: *node, metadata: {name: node-f}}
                  - {<<: *node, metadata: {name: node-g}}
                  - {<<: *node, metadata: {name: node-h}}
              # Ties go to the first node, which packs by luck unless later nodes are in use.
              - apply:
                  - <<: *small
                    metadata: {name: small-4}
                    spec: {<<: *small-spec, nodeName: node-g}
                  - <<: *small
                    metadata: {name: small-5}
                    spec: {<<: *small-spec, nodeName: node-h}
              - apply:
                  - {<<: *small, metadata: {name: small-6}}
                  - {<<: *small, metadata: {name: small-7}}
                  - {<<: *small, metadata: {name: small-8}}
              - apply:
                  - {<<: *large, metadata: {name: large-2}}
                  - {<<: *large, metadata: {name: large-3}}
                  - {<<: *large, metadata: {name: large-4}}
          expect: {phase: Running, count: 12}
          missed: With more nodes and more pods, the small pods still take nodes that the large ones need.
      rule: Change only the scheduler's profile.
      allow: {scheduler: true}
      hints:
        - If two small pods shared a node, a whole node would be left free.
        - The scoring strategy is `LeastAllocated`. Try its opposite.
      solution:
        text: Set the scoring strategy to `MostAllocated`.
        scheduler: &packing
          profiles:
            - pluginConfig:
                - {name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated}}}
      traps:
        - text: Switch off the filter. The kubelet then refuses the pod.
          scheduler: {profiles: [{plugins: {filter: {disabled: [{name: NodeResourcesFit}]}}}]}
        - text: Switch off scoring, and hope for a lucky tie-break.
          scheduler: {profiles: [{plugins: {score: {disabled: [{name: "*"}]}}}]}
        - text: Add a node.
          steps:
            - apply:
                apiVersion: v1
                kind: Node
                metadata:
                  name: node-d
                  labels: {kubernetes.io/hostname: node-d}
                status:
                  allocatable: {cpu: 2, memory: 4Gi, pods: 110}
      explain: |
        `MostAllocated` prefers the fullest node that still fits. Two small pods now share a node,
        which leaves a whole one for `large`.

        This is called bin packing.
  - predict:
      title: Variant
      scenario:
        scheduler: *packing
        cluster:
          - apiVersion: v1
            kind: Node
            metadata:
              name: node-a
              labels: {kubernetes.io/hostname: node-a}
            status:
              allocatable: {cpu: 4, memory: 8Gi, pods: 110}
          - apiVersion: v1
            kind: Node
            metadata:
              name: node-b
              labels: {kubernetes.io/hostname: node-b}
            status:
              allocatable: {cpu: 4, memory: 8Gi, pods: 110}
          - apiVersion: v1
            kind: Node
            metadata:
              name: node-c
              labels: {kubernetes.io/hostname: node-c}
            status:
              allocatable: {cpu: 4, memory: 8Gi, pods: 110}
          - apiVersion: v1
            kind: Pod
            metadata: {name: small-1, labels: {app: small}}
            spec:
              nodeName: node-a
              containers:
                - {name: main, image: small, resources: {requests: {cpu: 1, memory: 2Gi}}}
      text: |
        These larger nodes use bin packing too. You create two copies of your web server, so that
        one will survive if a node fails. They are plain pods that request 1 cpu each, with no rules
        of their own.
      steps:
        - note: Create two web pods.
          apply:
            - apiVersion: v1
              kind: Pod
              metadata: {name: web-1, labels: {app: web}}
              spec:
                containers:
                  - {name: main, image: web, resources: {requests: {cpu: 1, memory: 2Gi}}}
            - apiVersion: v1
              kind: Pod
              metadata: {name: web-2, labels: {app: web}}
              spec:
                containers:
                  - {name: main, image: web, resources: {requests: {cpu: 1, memory: 2Gi}}}
      question: If node-a then failed, how many web pods would fail with it?
      choices:
        - {text: None, expect: {selector: &web {matchLabels: {app: web}}, node: node-a, count: 0}}
        - {text: One, expect: {selector: *web, node: node-a, count: 1}}
        - {text: Both, expect: {selector: *web, node: node-a, count: 2}}
      explain: |
        Bin packing fills node-a first, and does not know that these two pods should stay apart.

        Packing saves nodes, and spreading limits damage. To have both, give the pods a topology
        spread constraint.
