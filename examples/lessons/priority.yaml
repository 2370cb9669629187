apiVersion: schedscope/v1
kind: Lesson
name: priority
title: Does the highest priority always run first?
description: An urgent pod, and an ordinary one behind it.
scenario:
  kubernetes: "1.36"
  figure: {layers: [resources, selectors, preemption], pod: api}
  cluster:
    - &urgent
      apiVersion: scheduling.k8s.io/v1
      kind: PriorityClass
      metadata: {name: urgent}
      value: 1000
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Pod
      metadata: {name: batch-1, labels: {app: batch}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: batch, resources: {requests: {cpu: 2, memory: 4Gi}}}
parts:
  - predict:
      text: |
        `batch-1` has priority 0. The pod `api` has priority 1000, so it may preempt: it may evict
        pods of lower priority to make room.

        It selects the label `disk=ssd`, which node-a does not have.
      steps:
        - note: Create api, with priority 1000.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: api, labels: {app: api}}
            spec:
              priorityClassName: urgent
              nodeSelector: {disk: ssd}
              containers:
                - {name: main, image: api, resources: {requests: {cpu: 1, memory: 2Gi}}}
          expect: {pod: api, message: Preemption is not helpful}
      question: What will api do?
      choices:
        - {text: Run on node-a, expect: {pod: api, node: node-a}}
        - {text: Evict batch-1, expect: {pod: batch-1, count: 0}}
        - {text: Wait and evict nobody, expect: [{pod: api, bound: false}, {pod: batch-1, count: 1}]}
      explain: |
        Priority overrules no filter. Preemption only removes pods, and removing pods gives no node
        a label. The message says so: "Preemption is not helpful".
  - predict:
      title: Predict again
      text: |
        `api` is still Pending when `batch-2` arrives, with priority 0. It wants all the cpu that is
        left.
      steps:
        - note: Create batch-2, with priority 0.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: batch-2, labels: {app: batch}}
            spec:
              containers:
                - {name: main, image: batch, resources: {requests: {cpu: 2, memory: 4Gi}}}
          expect: {pod: batch-2, node: node-a}
      question: Where will batch-2 go?
      pod: batch-2
      explain: |
        Priority orders the Active queue, which holds the pods that are ready to be tried. `api` has
        moved to Unschedulable, and holds no place on any node.

        Otherwise one impossible pod could stop the whole cluster.
  - fix:
      text: |
        node-a does have an ssd, but nobody gave it the label. Get `api` running.
      goals:
        - text: api is running
          expect: {pod: api, phase: Running}
      rule: Leave the pods as they are, and add no node.
      allow:
        objects:
          - {kind: Node, name: node-a, change: [metadata.labels]}
      hints:
        - Fix what preemption cannot. Preemption will do the rest.
        - Open the ⋯ menu of node-a, choose Label, and add `disk=ssd`.
      solution:
        text: Label node-a with `disk=ssd`.
        steps: [{patch: {kind: Node, name: node-a, merge: {metadata: {labels: {disk: ssd}}}}}]
      traps:
        - text: Make room by hand.
          steps: [{delete: {kind: Pod, name: batch-2}}]
      explain: |
        The label woke `api`. Now it lacked only cpu, and that is a problem that preemption can
        solve: one batch pod was evicted.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - note: Create old, and wait a minute.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: old, labels: {app: old}}
            spec:
              containers:
                - {name: main, image: old, resources: {requests: {cpu: 3, memory: 4Gi}}}
          wait: 1m
        - note: Create new, which has priority 1000 and never preempts.
          apply:
            - {<<: *urgent, metadata: {name: polite}, preemptionPolicy: Never}
            - apiVersion: v1
              kind: Pod
              metadata: {name: new, labels: {app: new}}
              spec:
                priorityClassName: polite
                containers:
                  - {name: main, image: new, resources: {requests: {cpu: 3, memory: 4Gi}}}
          wait: 10s
      text: |
        Two pods wait for 3 cpu. `old` has priority 0, and came a minute earlier. `new` has priority
        1000, but never preempts.

        Deleting `batch-1` makes room for one of them.
      steps:
        - note: Delete batch-1.
          delete: {kind: Pod, name: batch-1}
          expect: {woken: true, count: 2}
      question: Which pod will get the node?
      choices:
        - {text: old, expect: {pod: old, node: node-a}}
        - {text: new, expect: {pod: new, node: node-a}}
      explain: |
        One event woke both, so both were in the Active queue. There priority does come first.
        Waiting time is only the tie-break.
