apiVersion: schedscope/v1
kind: Lesson
name: labels
title: How does a pod ask for a kind of node?
description: Labels on nodes, and a nodeSelector on the pod.
scenario:
  kubernetes: "1.36"
  figure: {layers: [resources, selectors, scores]}
  cluster:
    # These nodes list no memory, so that cpu alone makes the score.
    - &node
      apiVersion: v1
      kind: Node
      metadata: {name: node-a, labels: {disk: hdd, rack: one}}
      status:
        allocatable: {cpu: 4, pods: 110}
    - {<<: *node, metadata: {name: node-b, labels: {disk: ssd, rack: two}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: cache, labels: {app: cache}}
      spec:
        nodeName: node-b
        containers: [{name: main, image: cache, resources: {requests: {cpu: 2}}}]
parts:
  - predict:
      text: |
        A label is a key and a value that describe an object. node-b has a fast disk, so it has the
        label `disk=ssd`. node-a has `disk=hdd`.

        `db` needs a fast disk, so its author gives the pod the label `disk=ssd` too. Both nodes
        have room.
      steps:
        - note: Create db, which has the label disk=ssd.
          apply: &db
            apiVersion: v1
            kind: Pod
            metadata: &db-metadata {name: db, labels: {app: db, disk: ssd}}
            spec: &db-spec
              containers: [{name: main, image: db, resources: {requests: {cpu: 1}}}]
          expect: {pod: db, node: node-a}
      question: Where will db go?
      pod: db
      explain: |
        A label only describes. The scheduler does not compare a pod's labels with a node's.

        So both nodes passed the filters, and the emptier one won.
  - fix:
      text: |
        To ask for a node's label, a pod needs a `nodeSelector` in its `spec`. For example,
        `nodeSelector: {color: red}` allows only nodes that have `color=red`.

        Edit the pod's manifest below, so that `db` asks for an ssd. Then press Try it.
      edit: *db
      goals:
        - text: db is running on node-b
          expect: {pod: db, node: node-b, phase: Running}
        - text: It asks for an ssd, whichever node has it
          trial:
            before:
              - patch: {kind: Node, name: node-b, merge: {metadata: {labels: {disk: hdd}}}}
              - apply:
                  <<: *node
                  metadata: {name: node-c, labels: {disk: ssd}}
                  status: {allocatable: {cpu: 1, pods: 110}}
          expect: {pod: db, node: node-c}
          missed: If another node had the only ssd, `db` would not go there. Select `disk`, and nothing else.
      rule: Change only which nodes db asks for. Leave the nodes as they are.
      allow:
        objects:
          - {kind: Pod, name: db, change: [spec.nodeSelector, spec.affinity, metadata.labels]}
      hints:
        - Add a new line below `spec:`. Start it with two spaces, as the line `containers:` does.
        - "The line is `nodeSelector: {disk: ssd}`. The space after each colon is needed."
      solution:
        text: Select the label `disk=ssd`.
        edit: {<<: *db, spec: {nodeSelector: {disk: ssd}, <<: *db-spec}}
      traps:
        - text: Select the rack, which says nothing about the disk.
          edit: {<<: *db, spec: {nodeSelector: {rack: two}, <<: *db-spec}}
        - text: Write the value in capitals.
          edit: {<<: *db, spec: {nodeSelector: {disk: SSD}, <<: *db-spec}}
      explain: |
        A `nodeSelector` is a filter. It ruled out node-a, so the scores no longer mattered.

        A running pod's selector cannot be changed. Your try deleted `db` and created it again.
  - predict:
      title: Predict again
      scenario: {}
      text: |
        `search` selects `disk=ssd` too, and requests 3 cpu. The ssd node has only 2 free. node-a is
        empty.
      steps:
        - note: Create search, which selects disk=ssd.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: search, labels: {app: search}}
            spec:
              nodeSelector: {disk: ssd}
              containers: [{name: main, image: search, resources: {requests: {cpu: 3}}}]
          expect: {pod: search, rejectedBy: [NodeAffinity, NodeResourcesFit]}
      question: Where will search go?
      pod: search
      explain: |
        A selector is a requirement. The scheduler does not fall back to another node, even an empty
        one.

        A node must pass every filter. node-a has the wrong label, and node-b has too little cpu.
  - predict:
      title: Variant
      scenario: {}
      text: |
        This small pod selects two labels. node-b has `disk=ssd`, and node-a has `rack=one`.
      steps:
        - note: Create logs, which selects two labels.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: logs, labels: {app: logs}}
            spec:
              nodeSelector: {disk: ssd, rack: one}
              containers: [{name: main, image: logs, resources: {requests: {cpu: 1}}}]
          expect: {pod: logs, rejectedBy: NodeAffinity}
      question: Where will logs go?
      pod: logs
      explain: |
        One node must have all the labels in the selector. Here each node has only one of the two.

        The filter that checks selectors is named NodeAffinity. You can see that name in the Why
        tab, below the figure.
