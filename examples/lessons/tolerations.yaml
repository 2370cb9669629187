apiVersion: schedscope/v1
kind: Lesson
name: tolerations
title: Does a toleration attract a pod?
description: A tainted GPU node, and the pod that was written for it.
scenario:
  kubernetes: "1.36"
  figure: {layers: [resources, selectors, taints, scores]}
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: gpu-node
        labels: {kubernetes.io/hostname: gpu-node, pool: gpu}
      spec:
        taints: [{key: gpu, effect: NoSchedule}]
      status:
        allocatable: {cpu: 8, memory: 32Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a}
      status:
        allocatable: {cpu: 8, memory: 32Gi, pods: 110}
    - apiVersion: v1
      kind: Pod
      metadata: {name: notebook, labels: {app: notebook}}
      spec:
        nodeName: gpu-node
        tolerations: [{key: gpu, operator: Exists}]
        containers:
          - {name: main, image: notebook, resources: {requests: {cpu: 3, memory: 12Gi}}}
parts:
  - predict:
      text: |
        A taint is a mark on a node that keeps pods away. Only a pod with a matching toleration may
        go there.

        The taint `gpu` keeps ordinary pods off the expensive gpu-node. The pod `train` was written
        for that node, so it tolerates the taint. Both nodes have room for it.
      steps:
        - note: Create train, which tolerates the taint.
          apply: &train
            apiVersion: v1
            kind: Pod
            metadata: {name: train, labels: {app: train}}
            spec:
              tolerations: [{key: gpu, operator: Exists}]
              containers:
                - {name: main, image: train, resources: {requests: {cpu: 2, memory: 8Gi}}}
          expect: {pod: train, node: node-a}
      question: Where will train go?
      pod: train
      explain: |
        A toleration says "I may go there". It does not say "I want to".

        Both nodes passed the filters, and the emptier one got the better score. The toleration
        earned gpu-node no extra points.
  - fix:
      text: |
        `train` is on the wrong node. Make it ask for the right one, which has the label `pool=gpu`.
      edit: *train
      goals:
        - text: train is running on gpu-node
          expect: {pod: train, node: gpu-node, phase: Running}
      rule: Change only where train asks to go. Leave the taint, and do not set nodeName.
      allow:
        objects:
          - {kind: Pod, name: train, change: [spec.nodeSelector, spec.affinity, spec.tolerations]}
      hints:
        - A taint pushes pods away. What pulls a pod toward a label?
        - "Under `spec`, add `nodeSelector: {pool: gpu}`. Keep the toleration."
      solution:
        text: Select the label, and keep the toleration.
        edit:
          apiVersion: v1
          kind: Pod
          metadata: {name: train, labels: {app: train}}
          spec:
            nodeSelector: {pool: gpu}
            tolerations: [{key: gpu, operator: Exists}]
            containers:
              - {name: main, image: train, resources: {requests: {cpu: 2, memory: 8Gi}}}
      traps:
        - text: Name the node.
          edit:
            apiVersion: v1
            kind: Pod
            metadata: {name: train, labels: {app: train}}
            spec:
              nodeName: gpu-node
              tolerations: [{key: gpu, operator: Exists}]
              containers:
                - {name: main, image: train, resources: {requests: {cpu: 2, memory: 8Gi}}}
        - text: Make the toleration more exact.
          edit:
            apiVersion: v1
            kind: Pod
            metadata: {name: train, labels: {app: train}}
            spec:
              tolerations: [{key: gpu, operator: Exists, effect: NoSchedule}]
              containers:
                - {name: main, image: train, resources: {requests: {cpu: 2, memory: 8Gi}}}
      explain: |
        To reserve a node for some pods, you need two rules. The taint keeps other pods out, and the
        selector brings yours in.
  - predict:
      title: Variant
      scenario: {}
      text: |
        A colleague copies your selector, and leaves out the toleration.
      steps:
        - note: Create tune, which selects pool=gpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: tune, labels: {app: tune}}
            spec:
              nodeSelector: {pool: gpu}
              containers:
                - {name: main, image: tune, resources: {requests: {cpu: 2, memory: 8Gi}}}
          expect: {pod: tune, rejectedBy: [NodeAffinity, TaintToleration]}
      question: Where will tune go?
      pod: tune
      explain: |
        Asking for a node does not get a pod past its taint. The selector rules out node-a, and the
        taint rules out gpu-node.

        A node must pass every filter. No filter overrules another.
