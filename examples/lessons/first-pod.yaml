apiVersion: schedscope/v1
kind: Lesson
name: first-pod
title: What does a scheduler do?
description: "Filter, score, bind: how a pod gets its node."
scenario:
  kubernetes: "1.36"
  figure: {layers: [resources, scores]}
  cluster:
    # These nodes list no memory, so that cpu alone makes the score.
    - &node
      apiVersion: v1
      kind: Node
      metadata: {name: node-a}
      status:
        allocatable: {cpu: 4, pods: 110}
    - {<<: *node, metadata: {name: node-b}}
    - {<<: *node, metadata: {name: node-c}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: db, labels: {app: db}}
      spec:
        nodeName: node-a
        containers: [{name: main, image: db, resources: {requests: {cpu: 2}}}]
    - apiVersion: v1
      kind: Pod
      metadata: {name: test, labels: {app: test}}
      spec:
        nodeName: node-a
        containers: [{name: main, image: test, resources: {requests: {cpu: 1}}}]
    - apiVersion: v1
      kind: Pod
      metadata: {name: backup, labels: {app: backup}}
      spec:
        nodeName: node-b
        containers: [{name: main, image: backup, resources: {requests: {cpu: 2}}}]
parts:
  - predict:
      text: |
        A pod runs on a machine, which is called a node. A new pod has no node yet. The scheduler is
        the program that picks one.

        The figure shows three nodes with 4 cpu each, and the pods on them. Each pod says how much
        cpu it needs. That is its request.

        You create the pod `web`, which requests 3 cpu. Pick an answer, and then watch.
      steps:
        - note: Create web, which requests 3 cpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec:
              containers: [{name: main, image: web, resources: {requests: {cpu: 3}}}]
          expect: {pod: web, node: node-c}
      question: Where will web go?
      pod: web
      explain: |
        The scheduler first filters: it rules out each node that cannot take the pod. node-a had 1
        cpu free and node-b had 2, so only node-c was left.

        Then it binds the pod, which means that it writes the node's name into it. Its work ends
        there. The kubelet, a program on that node, starts the containers.
  - predict:
      title: Predict again
      text: |
        The next pod, `cache`, requests only 1 cpu. All three nodes have room for it, so the
        scheduler has to choose.
      steps:
        - note: Create cache, which requests 1 cpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: cache, labels: {app: cache}}
            spec:
              containers: [{name: main, image: cache, resources: {requests: {cpu: 1}}}]
          expect: {pod: cache, node: node-b}
      question: Where will cache go?
      pod: cache
      explain: |
        Each node that passes the filters gets a score, and the highest score wins. By default, an
        emptier node scores higher.

        Every pod goes through the same steps, one pod at a time: filter, score, bind.
  - fix:
      setup:
        - note: Create report, which requests 3 cpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: report, labels: {app: report}}
            spec:
              containers: [{name: main, image: report, resources: {requests: {cpu: 3}}}]
          expect: {pod: report, message: 3 Insufficient cpu}
      text: |
        `report` requests 3 cpu, and no node has that much free. So it waits without a node: it is
        Pending.

        Nobody needs `test` or `backup` any more. Make room for `report`.

        To delete a pod, select it in the figure. Then open the ⋯ menu beside its name, below the
        figure, and choose Delete.
      goals:
        - text: report is running
          expect: {pod: report, phase: Running}
          missed: No node has 3 cpu free yet, so `report` is still Pending.
      rule: Delete only test or backup.
      allow:
        objects:
          - {kind: Pod, name: test, delete: true}
          - {kind: Pod, name: backup, delete: true}
      hints:
        - All 3 cpu must be free on one node. Each node has 1 free now.
        - "`test` holds 1 cpu, and `backup` holds 2."
      solution:
        text: Delete `backup`. Then node-b has 3 cpu free.
        steps: [{delete: {kind: Pod, name: backup}}]
      traps:
        - text: Delete test, which frees too little.
          steps: [{delete: {kind: Pod, name: test}}]
        - text: Delete web, which is still needed.
          steps: [{delete: {kind: Pod, name: web}}]
      explain: |
        You did not have to touch `report`. The scheduler keeps each Pending pod in its queue, and
        tries it again when a change could help it.
  - predict:
      title: Variant
      scenario: {}
      text: |
        Back to the start, where node-c is empty. A cluster can have several schedulers, and a pod
        can name the one that it wants.

        `job` names `my-scheduler`, but nobody has installed that one.
      steps:
        - note: Create job, which names another scheduler.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: job, labels: {app: job}}
            spec:
              schedulerName: my-scheduler
              containers: [{name: main, image: job, resources: {requests: {cpu: 1}}}]
          expect: {pod: job, attempts: 0, bound: false}
      question: Where will job go?
      pod: job
      explain: |
        A node never takes a pod by itself, however empty it is. It runs only the pods that are
        bound to it, and no scheduler binds `job`.

        The same happens when the scheduler is down: running pods go on, and new pods stay Pending.
