apiVersion: schedscope/v1
kind: Lesson
name: terms
title: Must every selector term match?
description: One dash in a node affinity, and what it changes.
scenario:
  kubernetes: "1.36"
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a, disk: ssd, rack: one}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, disk: hdd, rack: one}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-c
        labels: {kubernetes.io/hostname: node-c, disk: ssd, rack: two}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Pod
      metadata: {name: cache, labels: {app: cache}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: cache, resources: {requests: {cpu: 2, memory: 8Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: queue, labels: {app: queue}}
      spec:
        nodeName: node-c
        containers:
          - {name: main, image: queue, resources: {requests: {cpu: 1, memory: 4Gi}}}
parts:
  - predict:
      text: |
        Node affinity is a longer form of `nodeSelector`, which can say more. The author of `db`
        uses it to ask for an ssd in rack one.

        Only node-a has both `disk=ssd` and `rack=one`. The empty node-b has an hdd in rack one, and
        node-c has an ssd in rack two.
      steps:
        - note: Create db, with two selector terms.
          apply: &db
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                      - matchExpressions: [&ssd {key: disk, operator: In, values: [ssd]}]
                      - matchExpressions: [&rack {key: rack, operator: In, values: [one]}]
              containers:
                - {name: main, image: db, resources: {requests: {cpu: 1, memory: 4Gi}}}
          expect: {pod: db, node: node-b}
      question: Where will db go?
      pod: db
      explain: |
        Each item of `nodeSelectorTerms` is an alternative. This pod asks for an ssd, or for rack
        one.

        All three nodes match one term or the other, so the emptiest wins.
  - fix:
      text: |
        Make the rule say what its author meant: an ssd and rack one.
      edit: *db
      goals:
        - text: db is running on node-a
          expect: {pod: db, node: node-a, phase: Running}
        - text: The rule asks for an ssd in rack one, whichever node has it
          trial:
            before:
              - patch: {kind: Node, name: node-a, merge: {metadata: {labels: {disk: hdd}}}}
              - apply:
                  apiVersion: v1
                  kind: Node
                  metadata:
                    name: node-d
                    labels: {kubernetes.io/hostname: node-d, disk: ssd, rack: one}
                  status:
                    allocatable: {cpu: 1, memory: 4Gi, pods: 110}
          expect: {pod: db, node: node-d}
          missed: If another node had the only ssd in rack one, `db` would not go there.
      rule: Change only db's required node affinity.
      allow:
        objects:
          - kind: Pod
            name: db
            change: [spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution]
      hints:
        - Within one term, every expression must match.
        - Delete the second `- matchExpressions:` line, so that both keys are in one list.
      solution:
        text: Put both expressions in one term.
        edit:
          apiVersion: v1
          kind: Pod
          metadata: {name: db, labels: {app: db}}
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms: [{matchExpressions: [*ssd, *rack]}]
            containers:
              - {name: main, image: db, resources: {requests: {cpu: 1, memory: 4Gi}}}
      traps:
        - text: Keep only the ssd term, which node-c matches too.
          edit:
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms: [{matchExpressions: [*ssd]}]
              containers:
                - {name: main, image: db, resources: {requests: {cpu: 1, memory: 4Gi}}}
        - text: Put the ssd term last, as if the order mattered.
          edit:
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms: [{matchExpressions: [*rack]}, {matchExpressions: [*ssd]}]
              containers:
                - {name: main, image: db, resources: {requests: {cpu: 1, memory: 4Gi}}}
      explain: |
        Terms are joined by "or". The expressions within a term are joined by "and".

        So one more expression can only rule out nodes, and one more term can only allow more.
  - predict:
      title: Variant
      scenario: {}
      text: |
        This pod has a `nodeSelector` for an hdd, which only node-b has. It also has a node affinity
        for rack two, where only node-c is.
      steps:
        - note: Create archive, with a selector and an affinity.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: archive, labels: {app: archive}}
            spec:
              nodeSelector: {disk: hdd}
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                      - matchExpressions: [{key: rack, operator: In, values: [two]}]
              containers:
                - {name: main, image: archive, resources: {requests: {cpu: 1, memory: 4Gi}}}
          expect: {pod: archive, rejectedBy: NodeAffinity}
      question: Where will archive go?
      pod: archive
      explain: |
        A `nodeSelector` is not one more alternative. A node must match it, and one of the terms as
        well. No node here has an hdd in rack two.
