apiVersion: schedscope/v1
kind: Lesson
name: quotas
title: Is a pod over its quota Pending?
description: The node has room, and the replicas do not come.
scenario:
  kubernetes: "1.36"
  figure: {layers: [resources, selectors]}
  cluster:
    - &node
      apiVersion: v1
      kind: Node
      metadata: {name: node-a, labels: {kubernetes.io/hostname: node-a}}
      status:
        allocatable: {cpu: 8, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: ResourceQuota
      metadata: {name: team}
      spec:
        hard: {requests.cpu: 4}
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 2
        selector: &web {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers: [{name: main, image: web, resources: {requests: {cpu: 1}}}]
parts:
  - predict:
      text: |
        A ResourceQuota limits what one namespace may request. This one allows 4 cpu in all. The
        node has 8.

        Each web pod requests 1 cpu. You scale from two replicas to six.
      steps:
        - note: Scale web to six.
          patch: {kind: Deployment, name: web, merge: {spec: {replicas: 6}}}
          wait: 100ms
      question: What will `kubectl get pods` list?
      choices:
        - {text: Six pods on the node, expect: {bound: true, count: 6}}
        - {text: Four on the node and two without one, expect: [{bound: true, count: 4}, {bound: false, count: 2}]}
        - {text: Four pods and no others, expect: {count: 4}}
      explain: |
        The API server checks the quota before it stores a pod. The last two were refused, so they
        do not exist, and the scheduler never saw them.

        When replicas are missing and no pod is Pending, read the events of the ReplicaSet. They say
        `FailedCreate`.
  - fix:
      scenario: {}
      setup:
        - note: Create experiment, which selects a label that no node has.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: experiment, labels: {app: experiment}}
            spec:
              nodeSelector: {pool: gpu}
              containers: [{name: main, image: experiment, resources: {requests: {cpu: 2}}}]
        - note: Scale web to four.
          patch: {kind: Deployment, name: web, merge: {spec: {replicas: 4}}}
          wait: 100ms
          expect: {selector: *web, count: 2}
      text: |
        Four replicas of 1 cpu should fit in a quota of 4 cpu, but only two are running. Find out
        what uses the rest, and get all four.

        Under Tools, `kubectl describe quota` shows how much is used. The team needs only `web`.
      goals:
        - text: Four web pods are running
          expect: {selector: *web, phase: Running, count: 4}
          missed: The quota still has no room for four web pods. It counts every pod that has not finished.
      rule: Leave the quota and the Deployment as they are.
      allow:
        objects:
          - {kind: Pod, delete: true}
          - {kind: Pod, name: experiment, change: [status.phase]}
          - {kind: Node, create: true, change: [metadata.labels]}
      hints:
        - The running pods request 2 cpu, and the quota says that 4 are used. Which other pod is there?
        - Open the ⋯ menu of the Pending pod.
      solution:
        text: Delete `experiment`.
        steps: [{delete: {kind: Pod, name: experiment}}]
      traps:
        - text: Add a node.
          steps: [{apply: {<<: *node, metadata: {name: node-b}}}]
        - text: Raise the quota.
          steps: [{patch: {kind: ResourceQuota, name: team, merge: {spec: {hard: {requests.cpu: 6}}}}}]
      explain: |
        A Pending pod holds nothing on any node, but it counts against the quota from the moment
        that it is created.

        A quota knows nothing about nodes. More nodes give it no room, and room in it does not
        promise a node.
  - predict:
      title: Variant
      scenario: {}
      text: |
        Half of the quota is free. You create a small pod that states no request at all.
      steps:
        - note: Create debug, which has no request.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: debug, labels: {app: debug}}
            spec:
              containers: [{name: main, image: debug}]
          refused: must specify
      question: What will happen to debug?
      choices:
        - {text: It runs and uses no quota, expect: {pod: debug, phase: Running}}
        - {text: It stays Pending, expect: {pod: debug, phase: Pending}}
        - {text: The API server refuses it, expect: {pod: debug, count: 0}}
      explain: |
        If a quota limits cpu, every container must state its cpu. Otherwise a pod could get around
        the quota by asking for nothing.

        A LimitRange in the namespace can give such pods a default request.
