apiVersion: schedscope/v1
kind: Lesson
name: no-moving
title: Does the scheduler move running pods?
description: A better node appears, and the old one stops being suitable.
scenario:
  kubernetes: "1.36"
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a, tier: web}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 2
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            nodeSelector: {tier: web}
            containers:
              - name: main
                image: web
                resources: {requests: {cpu: 1, memory: 2Gi}}
parts:
  - predict:
      text: |
        A Deployment keeps a number of identical pods running. This one has two web pods, on node-a.
        They select the label `tier=web`.

        You add an empty node with that label. Then you take the label off node-a, and cordon it
        too. A cordon marks a node as unschedulable.
      steps:
        - note: Add node-b.
          apply: &node-b
            apiVersion: v1
            kind: Node
            metadata:
              name: node-b
              labels: {kubernetes.io/hostname: node-b, tier: web}
            status:
              allocatable: {cpu: 8, memory: 32Gi, pods: 110}
        - note: Take the label off node-a.
          patch: {kind: Node, name: node-a, merge: {metadata: {labels: {tier: null}}}}
        - note: Cordon node-a.
          patch: {kind: Node, name: node-a, merge: {spec: {unschedulable: true}}}
          expect: {node: node-a, count: 2}
      question: How many web pods will be left on node-a?
      choices:
        - {text: None, expect: {node: node-a, count: 0}}
        - {text: One, expect: {node: node-a, count: 1}}
        - {text: Both, expect: {node: node-a, count: 2}}
      explain: |
        The scheduler places pods that have no node. It decides once, and never checks that decision
        again.

        A selector counts only at that moment. A cordon, too, only stops new pods.
  - fix:
      text: |
        You have to switch node-a off tonight. Get the web pods running on node-b first.
      goals:
        - text: Two web pods are running on node-b
          expect: {node: node-b, phase: Running, count: 2}
        - text: No pod is left on node-a
          expect: {node: node-a, count: 0}
      rule: Keep both nodes, and leave the Deployment as it is.
      allow:
        objects:
          - {kind: Node, name: node-a, drain: true, change: [spec.taints, spec.unschedulable]}
          - {kind: Pod, name: web-*, delete: true}
      hints:
        - A pod cannot move. But its Deployment replaces a pod that is deleted.
        - Open the ⋯ menu of node-a. Drain evicts all of its pods, which means that it asks to delete them.
      solution:
        text: Drain node-a.
        steps: [{drain: {node: node-a}}]
      traps:
        - text: Add a NoSchedule taint.
          steps:
            - patch: {kind: Node, name: node-a, merge: {spec: {taints: [{key: old, effect: NoSchedule}]}}}
        - text: Delete the node.
          steps: [{delete: {kind: Node, name: node-a}}]
      explain: |
        Look at the names: these are new pods. The old ones were deleted, the Deployment's
        controller made replacements, and only then did the scheduler have something to place.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - note: Create notebook.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: notebook, labels: {app: notebook}}
            spec:
              containers:
                - {name: main, image: notebook, resources: {requests: {cpu: 1, memory: 2Gi}}}
        - note: Add node-b.
          apply: *node-b
      text: |
        This time node-a also runs `notebook`, a single pod with no Deployment or other controller
        behind it.

        So far you have seen taints with the effect NoSchedule. You give node-a one with the effect
        NoExecute.
      steps:
        - note: Taint node-a with NoExecute.
          patch: {kind: Node, name: node-a, merge: {spec: {taints: [{key: old, effect: NoExecute}]}}}
          expect: {selector: {matchLabels: {app: web}}, node: node-b, count: 2}
      question: What will happen to notebook?
      choices:
        - {text: It stays on node-a, expect: {pod: notebook, node: node-a}}
        - {text: It ends up on node-b, expect: {pod: notebook, node: node-b}}
        - {text: It is gone, expect: {pod: notebook, count: 0}}
      explain: |
        NoExecute does affect running pods: a controller deletes those that do not tolerate it.

        The web pods are replaced on node-b. Nobody makes a new `notebook`.
