apiVersion: schedscope/v1
kind: Lesson
name: sleep
title: How often is a Pending pod retried?
description: A pod does not fit, and nothing changes.
scenario:
  kubernetes: "1.36"
  figure: {layers: [queue]}
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
parts:
  - predict:
      setup:
        - note: Create batch, and then report.
          apply:
            - apiVersion: v1
              kind: Pod
              metadata: {name: batch, labels: {app: batch}}
              spec:
                nodeName: node-a
                containers:
                  - {name: main, image: batch, resources: {requests: {cpu: 3, memory: 4Gi}}}
            - apiVersion: v1
              kind: Pod
              metadata: {name: report, labels: {app: report}}
              spec:
                containers:
                  - {name: main, image: report, resources: {requests: {cpu: 2, memory: 2Gi}}}
          expect: {pod: report, attempts: 1, queue: Unschedulable}
      text: |
        `report` has been tried once, and there was too little cpu. For the next six minutes,
        nothing in the cluster changes.
      steps:
        - note: Wait six minutes.
          wait: 6m
          expect: {pod: report, wokenBy: UnschedulableTimeout}
      question: How often will report be tried in that time?
      choices:
        - {text: Never, expect: {pod: report, attempts: 0}}
        - {text: Once, expect: {pod: report, attempts: 1}}
        - {text: About every ten seconds, expect: {pod: report, attempts: {min: 20, max: 60}}}
        - {text: About every second, expect: {pod: report, attempts: {min: 200}}}
      explain: |
        The same cluster would give the same answer, so a rejected pod is not tried again at once.
        It waits in the Unschedulable queue until an event that could help wakes it.

        In case an event is missed, a regular flush wakes each pod that has been there for more than
        five minutes. That was the one retry.
  - fix:
      scenario: {kubernetes: "1.34"}
      setup:
        - note: Create recluse, which has an anti-affinity for crawlers, and a crawler.
          apply:
            - apiVersion: v1
              kind: Pod
              metadata: {name: recluse, labels: {app: recluse}}
              spec:
                nodeName: node-a
                affinity:
                  podAntiAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution:
                      - labelSelector: {matchLabels: {app: crawler}}
                        topologyKey: kubernetes.io/hostname
                containers:
                  - {name: main, image: recluse, resources: {requests: {cpu: 1, memory: 1Gi}}}
            - apiVersion: apps/v1
              kind: StatefulSet
              metadata: {name: crawler}
              spec:
                selector: {matchLabels: {app: crawler}}
                template:
                  metadata: {labels: {app: crawler}}
                  spec:
                    containers:
                      - {name: main, image: crawler, resources: {requests: {cpu: 1, memory: 1Gi}}}
        - note: Delete recluse.
          delete: {kind: Pod, name: recluse}
          expect: {queue: Unschedulable, woken: false}
      text: |
        Here an event was missed. The anti-affinity of `recluse` kept the crawler off the node.
        `recluse` is gone, but the crawler was not woken. When a pod is deleted, Kubernetes 1.34
        checks only the Pending pod's own anti-affinity, and the crawler has none. 1.36 fixes this.

        The node is empty, and the flush is minutes away. The crawler belongs to a StatefulSet.
      goals:
        - text: A crawler is running
          expect: {selector: {matchLabels: {app: crawler}}, phase: Running}
        - text: It did not wait for the flush
          at: always
          expect: {wokenBy: UnschedulableTimeout, count: 0}
          missed: Five minutes passed, and the flush woke the crawler.
      rule: You may label the node, or delete the pod. Add no node.
      allow:
        objects:
          - {kind: Node, name: node-a, change: [metadata.labels]}
          - {kind: Pod, name: crawler-0, delete: true}
      hints:
        - In the Why tab, "What wakes it" lists the events. But does it have to be this pod?
        - A new pod goes straight to the Active queue. Open the ⋯ menu of the Pending one.
      solution:
        text: Delete the Pending pod, so that its StatefulSet makes a new one.
        steps: [{delete: {kind: Pod, name: crawler-0}}]
      traps:
        - text: Wait.
          steps: [{wait: 6m}]
        - text: Add a label to the node.
          steps: [{patch: {kind: Node, name: node-a, merge: {metadata: {labels: {poke: "1"}}}}}]
      explain: |
        A new pod starts in the Active queue, so it is tried at once.

        When deleting a Pending pod fixes it, or it starts by itself after five minutes, suspect a
        missed event.
  - predict:
      title: Variant
      scenario: {}
      text: |
        The node is empty. This pod has a scheduling gate, and nobody removes it for ten minutes.
      steps:
        - note: Create job, and wait ten minutes.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: job, labels: {app: job}}
            spec:
              schedulingGates: [{name: example.com/quota}]
              containers:
                - {name: main, image: job, resources: {requests: {cpu: 1, memory: 1Gi}}}
          wait: 10m
          expect: {pod: job, queue: Gated}
      question: How often will job be tried in that time?
      choices:
        - {text: Never, expect: {pod: job, attempts: 0}}
        - {text: Once, expect: {pod: job, attempts: 1}}
        - {text: Once and then at each flush, expect: {pod: job, attempts: {min: 2}}}
      explain: |
        A gate keeps a pod out of the Active queue. Until it is removed, the pod is never tried, not
        even by the flush. So it has no FailedScheduling event either.
