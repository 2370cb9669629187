apiVersion: schedscope/v1
kind: Lesson
name: pending
title: What does a Pending pod tell you?
description: Read the scheduler's message, and fix what it names.
scenario:
  kubernetes: "1.36"
  figure: {layers: [resources, selectors]}
  cluster:
    - &node
      apiVersion: v1
      kind: Node
      metadata: {name: node-a, labels: {disk: hdd}}
      status:
        allocatable: {cpu: 4, memory: 8Gi, pods: 110}
    - {<<: *node, metadata: {name: node-b, labels: {disk: hdd}}}
    - {<<: *node, metadata: {name: node-c, labels: {disk: ssd}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: backup, labels: {app: backup}}
      spec:
        nodeName: node-c
        containers: [{name: main, image: backup, resources: {requests: {cpu: 3, memory: 2Gi}}}]
parts:
  - predict:
      setup:
        - &create-db
          note: Create db.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              nodeSelector: {disk: ssd}
              containers: [{name: main, image: db, resources: {requests: {cpu: 2, memory: 2Gi}}}]
          expect:
            pod: db
            message: "0/3 nodes are available: 1 Insufficient cpu, 2 node(s) didn't match Pod's node affinity/selector."
      text: |
        When no node can take a pod, the scheduler leaves a message. `kubectl describe pod` shows it
        under Events. The message of `db` starts like this:

        `0/3 nodes are available: 1 Insufficient cpu, 2 node(s) didn't match Pod's node
        affinity/selector.`

        A colleague sees "Insufficient cpu", and adds a node with 8 cpu and the label `disk=hdd`.
      steps:
        - note: Add node-d, which has 8 cpu.
          apply:
            apiVersion: v1
            kind: Node
            metadata: {name: node-d, labels: {disk: hdd}}
            status:
              allocatable: {cpu: 8, memory: 16Gi, pods: 110}
      question: Where will db go?
      pod: db
      explain: |
        Each number in the message counts nodes. Two nodes had the wrong label. One had the right
        label, and too little cpu.

        So `db` needs cpu on a node with `disk=ssd`. The new node is only a third one with the wrong
        label.
  - fix:
      scenario: {}
      setup:
        - note: Create api.
          apply: &api
            apiVersion: v1
            kind: Pod
            metadata: {name: api, labels: {app: api}}
            spec:
              nodeSelector: {disk: sdd}
              containers: &too-large
                - {name: main, image: api, resources: {requests: {cpu: 1, memory: 512Gi}}}
          expect:
            pod: api
            message: "0/3 nodes are available: 3 node(s) didn't match Pod's node affinity/selector."
      text: |
        `api` needs an ssd, 1 cpu and `512Mi` of memory. Its manifest has two typos. Its message is:

        `0/3 nodes are available: 3 node(s) didn't match Pod's node affinity/selector.`

        Fix what the message names, and press Try it. Then see what the Why tab says, below the
        figure.
      edit: *api
      goals:
        - text: api is running on the node with the ssd
          expect: {pod: api, node: node-c, phase: Running}
        - text: It requests the memory that it needs
          expect: {pod: api, requests: {memory: {min: 512M, max: 1Gi}}}
          missed: "`api` needs `512Mi`. `Gi` is 1024 times as much, and a small `m` means thousandths of a byte."
      rule: Change only api's selector and memory.
      allow:
        objects:
          - kind: Pod
            name: api
            change: [spec.nodeSelector, spec.affinity, spec.containers.resources.requests.memory]
      hints:
        - All three nodes failed the selector. Compare it with the label of node-c, letter by letter.
        - "After that, the message says `1 Insufficient memory`. Look at the unit of the request."
      solution:
        text: Change `sdd` to `ssd`, and `512Gi` to `512Mi`.
        edit:
          <<: *api
          spec:
            nodeSelector: {disk: ssd}
            containers: &right-size
              - {name: main, image: api, resources: {requests: {cpu: 1, memory: 512Mi}}}
      traps:
        - text: Fix only the selector.
          edit: {<<: *api, spec: {nodeSelector: {disk: ssd}, containers: *too-large}}
        - text: Remove the selector, and get a slow disk.
          edit: {<<: *api, spec: {containers: *right-size}}
      explain: |
        Kubernetes accepts any label and any size, so it cannot tell you about a typo. The pod just
        stays Pending.

        When every node fails for the same reason, check the pod first. And read the message again
        after each fix, since it can then name another problem.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - *create-db
        - {note: Wait two minutes., wait: 2m}
      text: |
        `db` has been Pending for two minutes, since `backup` holds the cpu of the only ssd node.
        Now `backup` is deleted. Nobody touches `db`.
      steps:
        - note: Delete backup.
          delete: {kind: Pod, name: backup, graceful: true}
      question: What will db do when backup is gone?
      choices:
        - {text: It starts on node-c, expect: {pod: db, node: node-c, phase: Running}}
        - {text: It stays Pending until you create it again, expect: {pod: db, phase: Pending}}
        - {text: Nothing. It has already failed, expect: {pod: db, phase: Failed}}
      explain: |
        Pending is not an error, and it has no time limit. The message tells what happened in the
        last attempt.

        If the cause is in the cluster, fix the cluster, and the pod starts by itself. If the cause
        is in the pod's manifest, you usually have to create the pod again.
