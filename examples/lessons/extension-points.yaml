apiVersion: schedscope/v1
kind: Lesson
name: extension-points
title: Where can a plugin stop a pod?
description: The scheduling framework, from Filter to Bind.
scenario:
  kubernetes: "1.36"
  figure: {layers: [framework]}
  cluster:
    # These nodes list no memory, so that cpu alone makes the score.
    - &node
      apiVersion: v1
      kind: Node
      metadata: {name: node-a}
      status:
        allocatable: {cpu: 4, pods: 110}
    - {<<: *node, metadata: {name: node-b, labels: {spot: "true"}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: db, labels: {app: db}}
      spec:
        nodeName: node-a
        containers: [{name: main, image: db, resources: {requests: {cpu: 2}}}]
parts:
  - predict:
      setup:
        - note: Create two priority classes, and fill node-b.
          apply:
            - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}, value: 1000}
            - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: -1}
            - apiVersion: v1
              kind: Pod
              metadata: {name: batch, labels: {app: batch}}
              spec:
                nodeName: node-b
                priorityClassName: low
                containers: [{name: main, image: batch, resources: {requests: {cpu: 3}}}]
      text: |
        Each rule of the scheduler is a plugin. The scheduler takes a pod along a fixed row of
        extension points, and calls the plugins at each one. The figure shows the row.

        If Filter leaves no node, PostFilter runs. Its main plugin is preemption. `api` fits on
        neither node and has a high priority, so PostFilter will evict `batch` from node-b.
      steps:
        - note: Create api, which requests 3 cpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: api, labels: {app: api}}
            spec:
              priorityClassName: urgent
              containers: [{name: main, image: api, resources: {requests: {cpu: 3}}}]
          wait: 5s
          expect: {pod: batch, terminating: true}
      question: Where will api go after PostFilter?
      choices:
        - {text: On to Score and Bind, expect: {pod: api, bound: true}}
        - {text: "To Permit, to wait there", expect: [{pod: api, bound: false}, {queue: Unschedulable, count: 0}]}
        - {text: Back to the queue, expect: {pod: api, queue: Unschedulable, nominatedNode: node-b}}
      explain: |
        PostFilter always ends the attempt. It only prepares the next one: it evicts `batch`, and
        nominates `api` to node-b.

        When `batch` is gone, `api` starts again at PreFilter. No pod reaches Bind unless it has
        passed Filter.
  - fix:
      scenario:
        figure: {layers: [resources, selectors, scores, framework]}
        plugins:
          - name: AvoidSpot
            code: |
              // filter(pod, node) returns true to accept a node, or a reason to reject it.
              // score(pod, node) returns a whole number from 0 to 100. Higher is better.

              function filter(pod, node) {
                return node.metadata.labels.spot ? "is a spot node" : true;
              }
      setup:
        - note: Create web, which requests 1 cpu.
          apply: &web
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec:
              containers: [{name: main, image: web, resources: {requests: {cpu: 1}}}]
        - note: Create batch, which requests 3 cpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: batch, labels: {app: batch}}
            spec:
              containers: [{name: main, image: batch, resources: {requests: {cpu: 3}}}]
      text: |
        node-b is a spot node, which the cloud can take back at any time. Pods should use it only
        when no other node has room.

        A colleague wrote the plugin AvoidSpot for that, and now `batch` is Pending beside an empty
        node. The rule is at the wrong extension point. Move it, under Tools, Plugin.
      goals:
        - text: web avoids the spot node
          expect: {pod: web, node: node-a}
        - text: batch runs there, since nothing else has room
          expect: {pod: batch, node: node-b, phase: Running}
        - text: The rule holds for any spot node, and any pod
          trial:
            after:
              - apply:
                  - {<<: *node, metadata: {name: node-c, labels: {spot: "true"}}}
                  - {<<: *web, metadata: {name: api}}
          expect: {pod: api, node: node-a}
          missed: Another small pod would go to another spot node, although node-a has room for it.
      rule: Change only the plugin.
      allow: {plugins: true}
      hints:
        - Filter says "never". Which point says "better not"?
        - Rename `filter` to `score`. Return 0 for a spot node, and 100 for any other.
      solution:
        text: Score spot nodes low, and do not filter them.
        plugins:
          - name: AvoidSpot
            code: |
              function score(pod, node) {
                return node.metadata.labels.spot ? 0 : 100;
              }
      traps:
        - text: Accept every node. The emptier spot node then wins.
          plugins: [{name: AvoidSpot, code: "const filter = () => true;"}]
        - text: Give other nodes one point, which is too little to matter.
          plugins:
            - name: AvoidSpot
              code: |
                const score = (pod, node) => (node.metadata.labels.spot ? 0 : 1);
      explain: |
        Filter is for what must hold, and Score is for what you prefer. A score of 0 rejects
        nothing: if only one node is left, it wins.
  - predict:
      title: Variant
      scenario:
        plugins:
          - name: Approval
            selector: {matchLabels: {app: train}}
            permit: {status: Wait, timeout: 10m}
      setup:
        - note: Create train, which needs an approval.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: train, labels: {app: train}}
            spec:
              containers: [{name: main, image: train, resources: {requests: {cpu: 3}}}]
          wait: 5s
          expect: {pod: train, bound: false}
      text: |
        The scheduler has chosen node-b for `train`. But the plugin Approval holds the pod at
        Permit, so it is not bound, and nothing runs on node-b.

        `report` needs no approval. It requests 3 cpu, as `train` does.
      steps:
        - note: Create report, which requests 3 cpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: report, labels: {app: report}}
            spec:
              containers: [{name: main, image: report, resources: {requests: {cpu: 3}}}]
          wait: 5s
      question: What will happen to report?
      choices:
        - {text: It gets node-b, expect: {pod: report, node: node-b}}
        - {text: It is not tried until train is bound, expect: {pod: report, attempts: 0}}
        - {text: It is tried and does not fit, expect: {pod: report, attempts: 1, message: 2 Insufficient cpu}}
      explain: |
        Just before Reserve, the scheduler assumes the pod: it counts it on the chosen node, as if
        it were bound. So two pods never get the same room.

        The wait at Permit, PreBind and Bind then happen in the background, while the scheduler goes
        on to the next pod. If one of them fails, the room is given back.
