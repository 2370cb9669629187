apiVersion: schedscope/v1
kind: Lesson
name: scale-down
title: Does the autoscaler remove every idle node?
description: One small pod can keep a whole node.
scenario:
  kubernetes: "1.36"
  cluster:
    - &group
      apiVersion: schedscope/v1
      kind: NodeGroup
      metadata: {name: general}
      spec: &group-spec
        size: 2
        min: 1
        template:
          status:
            allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - &db
      apiVersion: v1
      kind: Pod
      metadata: {name: db, labels: {app: db}}
      spec:
        nodeName: general-1
        containers: [{name: main, image: db, resources: {requests: {cpu: 2500m}}}]
parts:
  - predict:
      scenario:
        cluster: [{<<: *group, spec: {<<: *group-spec, size: 3}}, *db]
      setup:
        - note: Create shell.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: shell, labels: {app: shell}}
            spec:
              containers: [{name: main, image: shell, resources: {requests: {cpu: 500m}}}]
          expect: {pod: shell, node: general-2}
        - &create-cache
          note: Create the Deployment cache.
          apply: &cache
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: cache}
            spec: &cache-spec
              replicas: 1
              selector: &its-pods {matchLabels: {app: cache}}
              template:
                metadata: &cache-metadata {labels: {app: cache}}
                spec:
                  containers:
                    - {name: main, image: cache, resources: {requests: {cpu: 1}}}
      text: |
        Cluster Autoscaler can remove a node that has been at most half full for ten minutes. This
        group may shrink to one node, and all three pods would fit on general-1.

        general-2 runs `shell`, which someone started with `kubectl run`. general-3 runs a larger
        pod, which belongs to the Deployment `cache`.
      steps:
        - {note: Wait 15 minutes., wait: 15m}
      question: Which nodes will be gone after 15 minutes?
      choices:
        - {text: general-2 and general-3, expect: {summary: {nodes: 1}}}
        - {text: Only general-2, expect: [{summary: {nodes: 2}}, {node: general-2, count: 0}]}
        - {text: Only general-3, expect: [{summary: {nodes: 2}}, {node: general-3, count: 0}]}
        - {text: None, expect: {summary: {nodes: 3}}}
      explain: |
        A pod cannot move. The autoscaler can only evict it, and rely on a controller to make a new
        one. That works for `cache`.

        No controller owns `shell`, so it would be lost. The autoscaler keeps its node instead.
  - fix:
      scenario: {}
      setup:
        - *create-cache
        - note: Create its budget, and wait a minute.
          apply: &budget
            apiVersion: policy/v1
            kind: PodDisruptionBudget
            metadata: {name: cache}
            spec: {minAvailable: 1, selector: *its-pods}
          wait: 1m
          expect: {selector: *its-pods, node: general-2}
      text: |
        Start again, with two nodes. general-2 runs only the pod of `cache`, and still it will not
        go. The figure says why.

        `cache` may be down for a short time. Change its budget, so that the autoscaler can remove
        the node.
      edit: *budget
      goals:
        - text: In 20 minutes, the autoscaler would remove a node
          trial: {after: [{wait: 20m}]}
          expect: [{summary: {nodes: 1}}, {selector: *its-pods, node: general-1, phase: Running}]
          missed: After 20 minutes there would still be two nodes. The budget must allow the eviction of the only cache pod.
      rule: Change or delete only the budget. Do not drain the node yourself.
      allow:
        objects:
          - {kind: PodDisruptionBudget, name: cache, change: [spec], delete: true}
      hints:
        - One pod is running, and one must stay available. How many evictions does that allow?
        - "Replace `minAvailable: 1` with `maxUnavailable: 1`."
      solution:
        text: Allow one pod to be unavailable.
        edit: {<<: *budget, spec: {maxUnavailable: 1, selector: *its-pods}}
      traps:
        - text: Require only half, which is rounded up to one pod.
          edit: {<<: *budget, spec: {minAvailable: 50%, selector: *its-pods}}
        - text: Drain the node.
          steps: [{drain: {node: general-2}}]
      explain: |
        The autoscaler respects disruption budgets, and one that allows no eviction keeps its node
        forever.

        Now the figure shows when the node will go. The autoscaler takes a few minutes to look at it
        again, and then waits its ten minutes.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - note: Create the Deployment cache, which requests 2 cpu.
          apply:
            <<: *cache
            spec:
              <<: *cache-spec
              template:
                metadata: *cache-metadata
                spec:
                  containers: [{name: main, image: cache, resources: {requests: {cpu: 2}}}]
      text: |
        There is no budget now. `cache` has a Deployment, and requests 2 cpu, so general-2 is half
        full. Suppose that neither pod uses any cpu all day.
      steps:
        - {note: Wait 15 minutes., wait: 15m}
      question: How many nodes will there be after 15 minutes?
      choices:
        - {text: One, expect: {summary: {nodes: 1}}}
        - {text: Two, expect: {summary: {nodes: 2}}}
      explain: |
        A node goes only if all of its pods fit on other nodes. general-1 has 1500m free, and
        `cache` requests 2 cpu.

        Like the scheduler, the autoscaler counts requests and not use. Requests that are too large
        cost you nodes.
