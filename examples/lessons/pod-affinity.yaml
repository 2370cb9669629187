apiVersion: schedscope/v1
kind: Lesson
name: pod-affinity
title: Does pod affinity mean the same node?
description: A pod must run near another pod. How near?
scenario:
  kubernetes: "1.36"
  cluster:
    # These nodes list no memory, so that cpu alone makes the score.
    - &node
      apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: east}
      status:
        allocatable: {cpu: 4, pods: 110}
    - <<: *node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, topology.kubernetes.io/zone: east}
    - <<: *node
      metadata:
        name: node-c
        labels: {kubernetes.io/hostname: node-c, topology.kubernetes.io/zone: west}
    - &cache
      apiVersion: v1
      kind: Pod
      metadata: {name: cache, labels: {app: cache}}
      spec:
        nodeName: node-a
        containers: [{name: main, image: cache, resources: {requests: {cpu: 2}}}]
parts:
  - predict:
      text: |
        Node affinity looks at the labels of nodes. Pod affinity looks at the pods that run there.

        `web` reads from `cache` all the time, so it has a required pod affinity for `app=cache`.
        `cache` is on node-a, which has room for both.
      steps:
        - note: Create web, with an affinity for cache.
          apply: &web
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec:
              affinity:
                podAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - &near
                      labelSelector: {matchLabels: {app: cache}}
                      topologyKey: topology.kubernetes.io/zone
              containers: &containers
                - {name: main, image: web, resources: {requests: {cpu: 1}}}
          expect: {pod: web, node: node-b}
      question: Where will web go?
      pod: web
      explain: |
        `topologyKey` names a node label. Nodes with the same value of that label count as one
        place, which is called a domain.

        Here the key is the zone, so any node in east will do. node-b is the emptier one.
  - fix:
      text: |
        The two pods talk through a file on the node, so the same zone is not enough. Make `web` run
        on the node of `cache`, or not at all.
      edit: *web
      goals:
        - text: web is running on node-a
          expect: {pod: web, node: node-a, phase: Running}
        - text: It would wait if the node of cache were full
          trial:
            before:
              - delete: {kind: Pod, name: cache}
              - apply:
                  <<: *cache
                  spec:
                    nodeName: node-b
                    containers: [{name: main, image: cache, resources: {requests: {cpu: 4}}}]
          expect: {pod: web, bound: false}
          missed: If `cache` were on a full node, `web` would run on another one.
      rule: Change only web's pod affinity.
      allow:
        objects:
          - {kind: Pod, name: web, change: [spec.affinity.podAffinity]}
      hints:
        - You need a label whose value is different on every node. Select a node, and open the Object tab.
        - Set `topologyKey` to `kubernetes.io/hostname`.
      solution:
        text: Make each node a domain of its own.
        edit:
          <<: *web
          spec: &same-node
            affinity:
              podAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - &beside {<<: *near, topologyKey: kubernetes.io/hostname}
            containers: *containers
      traps:
        - text: Only prefer the same node.
          edit:
            <<: *web
            spec:
              affinity:
                podAffinity:
                  preferredDuringSchedulingIgnoredDuringExecution:
                    - {weight: 100, podAffinityTerm: *beside}
              containers: *containers
        - text: Use a key that no node has.
          edit:
            <<: *web
            spec:
              affinity:
                podAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution: [{<<: *near, topologyKey: node}]
              containers: *containers
      explain: |
        Each node has its own `kubernetes.io/hostname`, so "the same domain" now means "the same
        node".

        Anti-affinity and topology spread constraints use `topologyKey` in the same way.
  - predict:
      title: Variant
      scenario: {}
      text: |
        Anti-affinity is the opposite rule. `batch` must stay away from `app=cache`, and the key is
        the zone again. It requests 2 cpu.

        node-c has just become busy, and has 1 cpu free. node-b is empty.
      setup:
        - note: Create db on node-c.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              nodeName: node-c
              containers: [{name: main, image: db, resources: {requests: {cpu: 3}}}]
      steps:
        - note: Create batch, with an anti-affinity for cache.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: batch, labels: {app: batch}}
            spec:
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution: [*near]
              containers: [{name: main, image: batch, resources: {requests: {cpu: 2}}}]
          expect: {pod: batch, rejectedBy: [InterPodAffinity, NodeResourcesFit]}
      question: Where will batch go?
      pod: batch
      explain: |
        One `cache` pod closes its whole domain, so the empty node-b is ruled out too. West is
        allowed, but has too little cpu.

        A larger domain makes affinity easier to meet, and anti-affinity harder.
