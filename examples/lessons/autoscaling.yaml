apiVersion: schedscope/v1
kind: Lesson
name: autoscaling
title: When does the autoscaler add a node?
description: A full node, and a pod that no new node would help.
scenario:
  kubernetes: "1.36"
  cluster:
    - &group
      apiVersion: schedscope/v1
      kind: NodeGroup
      metadata: {name: general}
      spec: &group-spec
        min: 1
        max: 4
        template:
          status:
            allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 1
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers: [{name: main, image: web, resources: {requests: {cpu: 2}}}]
parts:
  - predict:
      text: |
        The scheduler never adds a node. Another program does: Cluster Autoscaler. It may grow the
        node group `general` from one node to four. Each node has 4 cpu.

        You scale `web` to two replicas of 2 cpu each, so the only node becomes completely full.
      steps:
        - note: Scale web to two, and wait five minutes.
          patch: {kind: Deployment, name: web, merge: {spec: {replicas: 2}}}
          wait: 5m
      question: How many nodes will there be five minutes later?
      choices: &counts
        - {text: One, expect: {summary: {nodes: 1}}}
        - {text: Two, expect: {summary: {nodes: 2}}}
        - {text: Three, expect: {summary: {nodes: 3}}}
        - {text: Four, expect: {summary: {nodes: 4}}}
      explain: |
        A full node is no reason to grow. The autoscaler acts only on pods that the scheduler could
        not place, and there are none.

        So the next pod will have to wait while a new node starts.
  - predict:
      title: Predict again
      text: |
        Now you scale to five replicas. Three of them do not fit.
      steps:
        - note: Scale web to five.
          patch: {kind: Deployment, name: web, merge: {spec: {replicas: 5}}}
      question: How many nodes will there be in the end?
      choices: *counts
      explain: |
        The autoscaler tries the Pending pods on imagined new nodes, with the scheduler's own
        filters. Two pods fit on a node, so three need two more nodes.

        It only asks for the nodes. When they are ready, the scheduler places the pods as usual.
  - fix:
      scenario: {}
      setup:
        - note: Create render, which requests 6 cpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: render, labels: {app: render}}
            spec:
              containers: [{name: main, image: render, resources: {requests: {cpu: 6}}}]
          expect: {pod: render, bound: false}
      text: |
        `render` is Pending, and the group is far below its `max`. But no node comes. The figure
        says why.

        Below is the node group. In a real cluster, you would set these values at your cloud
        provider.
      edit: *group
      goals:
        - text: render is running
          expect: {pod: render, phase: Running}
          missed: "`render` needs 6 cpu on one node. No node has that, and no group can add such a node."
        - text: You pay for two nodes at most
          expect: {summary: {mostNodes: {max: 2}}}
          missed: The cluster grew to more than two nodes.
      rule: Change or add node groups. Leave the pods as they are.
      allow:
        objects:
          - {kind: NodeGroup, create: true, change: [spec]}
      hints:
        - The autoscaler adds a node only if the pod would fit on it. New nodes are copies of `template`.
        - Raise the `cpu` in the template to 8.
      solution:
        text: Let the group make larger nodes.
        edit:
          <<: *group
          spec:
            <<: *group-spec
            template:
              status:
                allocatable: {cpu: 8, memory: 16Gi, pods: 110}
      traps:
        - text: Raise the maximum.
          edit: {<<: *group, spec: {<<: *group-spec, max: 10}}
        - text: Add more small nodes yourself.
          edit: {<<: *group, spec: {<<: *group-spec, min: 3}}
      explain: |
        More nodes of the same size could never help, so the autoscaler added none. The pod's event
        `NotTriggerScaleUp` says so.

        The same holds for a selector or a taint: some group's new node must pass every filter.
  - predict:
      title: Variant
      scenario: {}
      text: |
        Back to one node, which is half full. The two replicas of `api` are small, and they prefer
        not to share a node, with weight 100.
      steps:
        - note: Create api, and wait five minutes.
          apply:
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: api}
            spec:
              replicas: 2
              selector: &api {matchLabels: {app: api}}
              template:
                metadata: {labels: {app: api}}
                spec:
                  affinity:
                    podAntiAffinity:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        - weight: 100
                          podAffinityTerm: {labelSelector: *api, topologyKey: kubernetes.io/hostname}
                  containers: [{name: main, image: api, resources: {requests: {cpu: 1}}}]
          wait: 5m
      question: How many nodes will there be five minutes later?
      choices: *counts
      explain: |
        A preference never leaves a pod Pending, so the autoscaler sees nothing to do. Both replicas
        share the one node.

        Only a required rule can bring a new node.
