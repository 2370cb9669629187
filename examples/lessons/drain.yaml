apiVersion: schedscope/v1
kind: Lesson
name: drain
title: Can you always empty a node?
description: A drain meets a disruption budget.
scenario:
  kubernetes: "1.36"
  cluster:
    - &node
      apiVersion: v1
      kind: Node
      metadata: {name: node-a, labels: {kubernetes.io/hostname: node-a}}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - {<<: *node, metadata: {name: node-b, labels: {kubernetes.io/hostname: node-b}}}
    - {<<: *node, metadata: {name: node-c, labels: {kubernetes.io/hostname: node-c}}}
    - apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: web}
      spec:
        replicas: 2
        selector: &web {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers: [{name: main, image: web, resources: {requests: {cpu: 1, memory: 2Gi}}}]
    - apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 2, selector: *web}
  clusterExpect: {pod: web-0, node: node-a}
parts:
  - predict:
      text: |
        node-a needs a new kernel. `kubectl drain` does two things: it cordons the node, and then
        asks the API server to evict each pod. Here you take those two steps yourself.

        `web` has two replicas. Its PodDisruptionBudget says that two must stay available. node-c is
        empty.
      steps:
        - &cordon
          note: Cordon node-a.
          patch: {kind: Node, name: node-a, merge: {spec: {unschedulable: true}}}
        - note: Ask to evict web-0.
          evict: {name: web-0}
          refused: true
      question: What will happen to web-0?
      choices:
        - text: It is evicted, and then made again on node-c
          expect: {pod: web-0, node: node-c}
        - text: An extra pod starts first, and then it is evicted
          expect: {selector: *web, count: 3}
        - text: It stays on node-a
          expect: {pod: web-0, node: node-a, terminating: false}
      explain: |
        An eviction would leave one pod available, and the budget requires two. So the API server
        refuses it.

        Nothing starts an extra pod for you. `kubectl drain` would ask again every five seconds,
        forever.
  - fix:
      scenario: {}
      setup: [*cordon]
      text: |
        node-a is cordoned. Now get `web-0` off it, and keep two web pods ready at all times.
      goals:
        - text: No pod is left on node-a
          expect: {node: node-a, count: 0}
          missed: A web pod is still there. The budget allows no eviction while only two pods are ready.
        - text: Two web pods are ready at all times
          at: always
          expect: {summary: {workloads: {StatefulSet/web: {fewestReady: {min: 2}}}}}
          missed: For a moment, fewer than two web pods were ready. A budget stops evictions, but it does not stop you from deleting pods.
      rule: Leave the budget, and keep all three nodes.
      allow:
        objects:
          - {kind: Node, drain: true, change: [spec.unschedulable, spec.taints]}
          - {kind: StatefulSet, name: web, change: [spec.replicas]}
          - {kind: Pod, name: web-*, delete: true}
      hints:
        - The budget allows an eviction when more than two pods are ready.
        - Select a web pod, and scale its StatefulSet in the ⋯ menu. Then drain node-a.
      solution:
        text: Scale to three replicas, and then drain node-a.
        steps:
          - &scale {patch: {kind: StatefulSet, name: web, merge: {spec: {replicas: 3}}}}
          - drain: {node: node-a}
      traps:
        - text: Delete the pod, which the budget does not stop.
          steps: [{delete: {kind: Pod, name: web-0}}]
        - text: Delete the budget.
          steps: [{delete: {kind: PodDisruptionBudget, name: web}}, {drain: {node: node-a}}]
      explain: |
        With three ready pods, the budget allows one disruption.

        A budget whose `minAvailable` equals the number of replicas blocks every drain, and so every
        node upgrade. Run one more replica than the budget requires.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - {<<: *scale, note: Scale web to three.}
        - *cordon
        - note: Cordon node-b.
          patch: {kind: Node, name: node-b, merge: {spec: {unschedulable: true}}}
        - note: Cordon node-c.
          patch: {kind: Node, name: node-c, merge: {spec: {unschedulable: true}}}
      text: |
        Now there are three replicas, and the budget still requires two. All three nodes need the
        new kernel, so a script cordons them all.

        It then asks to evict `web-0`. It waits five minutes, to be safe, and asks to evict `web-1`.
      steps:
        - {note: "Ask to evict web-0, and wait five minutes.", evict: {name: web-0}, wait: 5m}
        - note: Ask to evict web-1.
          evict: {name: web-1}
          refused: true
          expect: {pod: web-0, rejectedBy: NodeUnschedulable}
      question: How many of the two evictions will be allowed?
      choices:
        - {text: None, expect: {phase: Running, terminating: false, count: 3}}
        - {text: One, expect: {phase: Running, terminating: false, count: 2}}
        - {text: Both, expect: {phase: Running, terminating: false, count: 1}}
      explain: |
        The first eviction uses up the budget, and time does not refill it. The next is allowed only
        when the new `web-0` is ready, and that pod has no node to go to.

        So when a drain does not finish, look for a Pending pod.
