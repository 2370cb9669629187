apiVersion: schedscope/v1
kind: Lesson
name: budgets
title: Does a disruption budget stop preemption?
description: An urgent pod needs the place of a protected one.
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
    - &ledger
      apiVersion: v1
      kind: Pod
      metadata: {name: ledger, labels: {app: ledger}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: ledger, resources: {requests: {cpu: 3, memory: 8Gi}}}
    - &budget
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: ledger}
      spec: {minAvailable: 1, selector: {matchLabels: {app: ledger}}}
parts:
  - predict:
      text: |
        `ledger` holds 3 of the node's 4 cpu. Its disruption budget requires one available pod, so
        even `kubectl drain` could not evict it.

        Then comes `api`, with a higher priority. It requests 3 cpu too.
      steps:
        - note: Create api, with priority 1000.
          apply: &urgent-api
            - &urgent
              apiVersion: scheduling.k8s.io/v1
              kind: PriorityClass
              metadata: {name: urgent}
              value: 1000
            - &api
              apiVersion: v1
              kind: Pod
              metadata: {name: api, labels: {app: api}}
              spec:
                priorityClassName: urgent
                containers:
                  - {name: main, image: api, resources: {requests: {cpu: 3, memory: 4Gi}}}
          wait: 5s
      question: What will be true five seconds later?
      choices:
        - text: ledger is safe, and api waits
          expect: [{pod: ledger, terminating: false}, {pod: api, bound: false}]
        - text: ledger is being evicted, and api waits
          expect: [{pod: ledger, terminating: true}, {pod: api, nominatedNode: node-a, bound: false}]
        - text: ledger is evicted, and api is running
          expect: {pod: api, phase: Running}
      explain: |
        Preemption evicts pods of lower priority, called victims, to make room. It tries to respect
        budgets. When there is no other victim, it breaks one.

        `ledger` may take 30 seconds to shut down, and holds its cpu until it has. So `api` is only
        nominated to node-a, and stays Pending.
  - predict:
      title: Predict again
      text: |
        While `ledger` is still shutting down, a new node joins the cluster.
      steps:
        - note: Add node-b.
          apply:
            apiVersion: v1
            kind: Node
            metadata:
              name: node-b
              labels: {kubernetes.io/hostname: node-b}
            status:
              allocatable: {cpu: 4, memory: 16Gi, pods: 110}
          expect: [{pod: api, node: node-b}, {pod: ledger, count: 0}]
      question: Where will api go?
      pod: api
      explain: |
        A nomination is not a binding. The new node woke `api`, which tried node-a first, found it
        still full, and took node-b.

        An eviction cannot be undone. `ledger` was lost for nothing.
  - fix:
      scenario: {}
      text: |
        Start again. `api` should go ahead of other Pending pods, but never evict a running one.
      edit: *urgent-api
      goals:
        - text: api is waiting for room
          expect: {pod: api, queue: Unschedulable, rejectedBy: NodeResourcesFit}
        - text: ledger is still running
          at: always
          expect: {pod: ledger, phase: Running, terminating: false}
          missed: "`api` has evicted it."
      rule: Keep api's priority at 1000. You may change its class or give it a new one, and change the budget.
      allow:
        objects:
          - {kind: PriorityClass, name: urgent, change: [preemptionPolicy]}
          - {kind: PriorityClass, create: true}
          - {kind: Pod, name: api, change: [spec.preemptionPolicy, spec.priorityClassName]}
          - {kind: PodDisruptionBudget, name: ledger, change: [spec]}
      hints:
        - No budget is strict enough. Look at the pod that does the evicting.
        - "In the PriorityClass, beside `value`, add `preemptionPolicy: Never`."
      solution:
        text: Make the priority class one that never preempts.
        edit: [{<<: *urgent, preemptionPolicy: Never}, *api]
      traps:
        - text: Tighten the budget.
          edit:
            - {<<: *budget, spec: {maxUnavailable: 0, selector: {matchLabels: {app: ledger}}}}
            - *urgent
            - *api
        - text: Give up the priority.
          edit: [{<<: *urgent, value: 0}, *api]
      explain: |
        Priority does two jobs: it orders the queue, and it permits preemption. `preemptionPolicy:
        Never` keeps the first and gives up the second.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - note: Add a second node, with a pod of priority 500.
          apply:
            - {<<: *urgent, metadata: {name: important}, value: 500}
            - apiVersion: v1
              kind: Node
              metadata:
                name: node-b
                labels: {kubernetes.io/hostname: node-b}
              status:
                allocatable: {cpu: 4, memory: 16Gi, pods: 110}
            - apiVersion: v1
              kind: Pod
              metadata: {name: search, labels: {app: search}}
              spec:
                nodeName: node-b
                priorityClassName: important
                containers:
                  - {name: main, image: search, resources: {requests: {cpu: 3, memory: 8Gi}}}
      text: |
        Now there is a choice. `ledger` has priority 0 and a budget. On node-b, `search` has
        priority 500 and no budget.
      steps:
        - note: Create api, with priority 1000.
          apply: *urgent-api
          expect: [{pod: search, count: 0}, {pod: ledger, terminating: false}]
      question: Where will api go?
      pod: api
      explain: |
        If it has a choice, the scheduler takes the node where it breaks the fewest budgets. The
        victims' priority is only the tie-break.

        So the budget does count, as a strong preference.
