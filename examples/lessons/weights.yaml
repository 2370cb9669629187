apiVersion: schedscope/v1
kind: Lesson
name: weights
title: Is weight 100 a guarantee?
description: A pod prefers a node as strongly as it can.
scenario:
  kubernetes: "1.36"
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a, disk: ssd}
      spec:
        taints: [{key: spot, effect: PreferNoSchedule}]
      status:
        allocatable: {cpu: 8, memory: 32Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, disk: hdd}
      status:
        allocatable: {cpu: 8, memory: 32Gi, pods: 110}
    - apiVersion: v1
      kind: Pod
      metadata: {name: batch, labels: {app: batch}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: batch, resources: {requests: {cpu: 2, memory: 8Gi}}}
parts:
  - predict:
      text: |
        `db` prefers `disk=ssd` with weight 100, the most that is allowed. Only node-a has that
        label, and it has plenty of room.

        node-a also has the taint `spot`, with the effect PreferNoSchedule. That effect forbids
        nothing.
      steps:
        - note: Create db, which prefers an ssd.
          apply: &db
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              affinity: &prefer-ssd
                nodeAffinity:
                  preferredDuringSchedulingIgnoredDuringExecution:
                    - &ssd
                      weight: 100
                      preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}
              containers:
                - {name: main, image: db, resources: {requests: {cpu: 2, memory: 8Gi}}}
          expect: {pod: db, node: node-b}
      question: Where will db go?
      pod: db
      explain: |
        A preference is one score among several. Each plugin scores a node from 0 to 100, and the
        profile multiplies that by the plugin's own weight.

        Read the scores in the Why tab. NodeAffinity gives node-a 200 points more than node-b.
        TaintToleration gives it 300 fewer.
  - fix:
      text: |
        Make node-a get the highest score. The ssd must stay a preference, so that `db` could still
        run without one.
      edit: *db
      goals:
        - text: db is running on node-a
          expect: {pod: db, node: node-a, phase: Running}
        - text: It prefers an ssd, whichever node has it
          trial:
            before:
              - patch: {kind: Node, name: node-a, merge: {metadata: {labels: {disk: hdd}}}}
              - apply:
                  apiVersion: v1
                  kind: Node
                  metadata:
                    name: node-c
                    labels: {kubernetes.io/hostname: node-c, disk: ssd}
                  status:
                    allocatable: {cpu: 6, memory: 24Gi, pods: 110}
          expect: {pod: db, node: node-c}
          missed: If the ssd were in another node, `db` would not follow it.
      rule: Change only db's preferences and tolerations. Leave the taint and the profile.
      allow:
        objects:
          - kind: Pod
            name: db
            change:
              - spec.tolerations
              - spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution
      hints:
        - However many preferences you add, NodeAffinity gives at most 200. Look at the other plugin's score.
        - "Under `spec`, add `tolerations: [{key: spot, operator: Exists}]`."
      solution:
        text: Tolerate the taint.
        edit:
          apiVersion: v1
          kind: Pod
          metadata: {name: db, labels: {app: db}}
          spec:
            affinity: *prefer-ssd
            tolerations: &spot [{key: spot, operator: Exists}]
            containers:
              - {name: main, image: db, resources: {requests: {cpu: 2, memory: 8Gi}}}
      traps:
        - text: Say it three times.
          edit:
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              affinity:
                nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [*ssd, *ssd, *ssd]}
              containers:
                - {name: main, image: db, resources: {requests: {cpu: 2, memory: 8Gi}}}
        - text: Require the ssd.
          edit:
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              nodeSelector: {disk: ssd}
              containers:
                - {name: main, image: db, resources: {requests: {cpu: 2, memory: 8Gi}}}
      explain: |
        A PreferNoSchedule taint that is tolerated costs no points, so the preference now decides.

        When a pod must have something, use a required rule. No score can overrule a filter.
  - predict:
      title: Variant
      scenario: {}
      text: |
        This pod tolerates the taint. It prefers an ssd with weight 1, the least that is allowed,
        and node-b is the emptier node.
      steps:
        - note: Create cache, which prefers an ssd with weight 1.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: cache, labels: {app: cache}}
            spec:
              tolerations: *spot
              affinity:
                nodeAffinity:
                  preferredDuringSchedulingIgnoredDuringExecution: [{<<: *ssd, weight: 1}]
              containers:
                - {name: main, image: cache, resources: {requests: {cpu: 2, memory: 8Gi}}}
          expect: {pod: cache, node: node-a}
      question: Where will cache go?
      pod: cache
      explain: |
        NodeAffinity scales its scores so that the best node gets 100. If a pod has only one
        preference, weight 1 gives the same 200 points as weight 100.

        These weights only rank a pod's preferences against each other.
