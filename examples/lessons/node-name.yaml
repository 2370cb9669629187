apiVersion: schedscope/v1
kind: Lesson
name: node-name
title: Is nodeName a stronger selector?
description: A pod that names its node.
scenario:
  kubernetes: "1.36"
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a, disk: ssd}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, disk: hdd}
      status:
        allocatable: {cpu: 8, memory: 32Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-c
        labels: {kubernetes.io/hostname: node-c, disk: ssd}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Pod
      metadata: {name: cache, labels: {app: cache}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: cache, resources: {requests: {cpu: 3, memory: 8Gi}}}
parts:
  - predict:
      text: |
        `db` needs an ssd, so its author wrote `nodeName: node-a`. It requests 2 cpu, and node-a has
        1 free.
      steps:
        - note: Create db, with nodeName node-a.
          apply: &db
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              nodeName: node-a
              containers:
                - {name: main, image: db, resources: {requests: {cpu: 2, memory: 4Gi}}}
          expect: {pod: db, attempts: 0, message: cpu}
      question: What will happen to db?
      choices:
        - {text: It runs on node-a anyway, expect: {pod: db, node: node-a, phase: Running}}
        - {text: It waits until node-a has room, expect: {pod: db, phase: Pending}}
        - {text: It goes to another node, expect: {pod: db, node: [node-b, node-c]}}
        - {text: It fails for good, expect: {pod: db, phase: Failed}}
      explain: |
        `nodeName` is where the scheduler writes its answer. A pod that has one never enters the
        queue, and no filter runs.

        The kubelet on node-a checks for itself, and refuses with `OutOfcpu`. A Failed pod is never
        tried again.
  - fix:
      text: |
        Tell the scheduler what `db` needs, and let it choose. Both node-a and node-c have the label
        `disk=ssd`.
      edit: *db
      goals:
        - text: db is running on a node with an ssd
          expect: {pod: db, node: [node-a, node-c], phase: Running}
        - text: Any node with an ssd is accepted
          trial:
            before:
              - patch: {kind: Node, name: node-c, merge: {spec: {unschedulable: true}}}
              - apply:
                  apiVersion: v1
                  kind: Node
                  metadata:
                    name: node-d
                    labels: {kubernetes.io/hostname: node-d, disk: ssd}
                  status:
                    allocatable: {cpu: 4, memory: 16Gi, pods: 110}
          expect: {pod: db, node: node-d, phase: Running}
          missed: If only a new node had both an ssd and room, `db` would not run there.
      rule: Change only where db asks to go, and do not name another node.
      allow:
        objects:
          - {kind: Pod, name: db, change: [spec.nodeSelector, spec.affinity]}
      hints:
        - As long as `nodeName` is there, the scheduler will not see the pod.
        - "Replace that line with `nodeSelector: {disk: ssd}`."
      solution:
        text: Replace `nodeName` with a selector.
        edit:
          apiVersion: v1
          kind: Pod
          metadata: {name: db, labels: {app: db}}
          spec:
            nodeSelector: {disk: ssd}
            containers:
              - {name: main, image: db, resources: {requests: {cpu: 2, memory: 4Gi}}}
      traps:
        - text: Name the other ssd node.
          edit:
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              nodeName: node-c
              containers:
                - {name: main, image: db, resources: {requests: {cpu: 2, memory: 4Gi}}}
        - text: Only take nodeName out. The large hdd node wins.
          edit:
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              containers:
                - {name: main, image: db, resources: {requests: {cpu: 2, memory: 4Gi}}}
      explain: |
        The scheduler saw that node-a had too little cpu, and took the other ssd. If neither had
        room, `db` would be Pending, and not Failed.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - note: Cordon node-c.
          patch: {kind: Node, name: node-c, merge: {spec: {unschedulable: true}}}
      text: |
        node-c is cordoned for repairs. This pod names it, and has no toleration of its own.
      steps:
        - note: Create debug, with nodeName node-c.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: debug, labels: {app: debug}}
            spec:
              nodeName: node-c
              containers:
                - {name: main, image: debug, resources: {requests: {cpu: 1, memory: 1Gi}}}
      question: What will happen to debug?
      choices:
        - {text: It runs on node-c, expect: {pod: debug, node: node-c, phase: Running}}
        - {text: It waits for the cordon to be lifted, expect: {pod: debug, phase: Pending}}
        - {text: The kubelet refuses it, expect: {pod: debug, phase: Failed}}
      explain: |
        A cordon and a NoSchedule taint are messages to the scheduler. This pod skipped the
        scheduler, and the kubelet checks neither.
