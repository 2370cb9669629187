apiVersion: schedscope/v1
kind: Lesson
name: hints
title: Does waking a pod mean that it will fit?
description: The same story with and without queueing hints.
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
    - apiVersion: v1
      kind: Pod
      metadata: {name: proxy, labels: {app: proxy}}
      spec:
        nodeName: node-a
        containers:
          - name: main
            image: proxy
            ports: [{containerPort: 80, hostPort: 80}]
            resources: {requests: {cpu: 500m, memory: 1Gi}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: batch-1, labels: {app: batch}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: batch, resources: {requests: {cpu: 1, memory: 1Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: batch-2, labels: {app: batch}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: batch, resources: {requests: {cpu: 1, memory: 1Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: batch-3, labels: {app: batch}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: batch, resources: {requests: {cpu: 1, memory: 1Gi}}}
parts:
  - predict:
      scenario: {kubernetes: "1.32", featureGates: {SchedulerQueueingHints: false}}
      setup:
        - &create-web
          note: Create web, which needs host port 80.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec:
              containers:
                - name: main
                  image: web
                  ports: [{containerPort: 80, hostPort: 80}]
                  resources: {requests: {cpu: 1500m, memory: 1Gi}}
          wait: 10s
          expect: {pod: web, rejectedBy: NodePorts}
      text: |
        `web` waits for host port 80, which `proxy` holds. Three batch pods hold no port, and you
        delete them one by one.

        A pod that is not woken "sleeps" in Unschedulable. Queueing hints are switched off here, as
        they were by default in Kubernetes 1.31.
      steps:
        - note: Delete batch-1.
          delete: {kind: Pod, name: batch-1}
          wait: 10s
          expect: {pod: web, attempts: 1}
        - note: Delete batch-2.
          delete: {kind: Pod, name: batch-2}
          wait: 10s
          expect: {pod: web, attempts: 1}
        - note: Delete batch-3.
          delete: {kind: Pod, name: batch-3}
          wait: 10s
      question: What will web do after each deletion?
      choices:
        - {text: Sleep on, expect: {pod: web, woken: false}}
        - {text: Wake and fail again, expect: {pod: web, woken: true, attempts: 1, bound: false}}
        - {text: Wake and get the node, expect: {pod: web, bound: true}}
      compare: {names: [Hints off, Hints on], with: {featureGates: {}}}
      explain: |
        NodePorts rejected `web`, and NodePorts subscribes to pod deletions. Without hints, any
        deletion causes a retry.

        With hints, the plugin is first asked whether this deletion could help. It sees that no port
        was freed, and answers Skip. The two runs are compared below the figure.
  - fix:
      scenario: {}
      setup: [*create-web]
      text: |
        Hints are on from here. But a hint only says that an event might help, and it comes from the
        plugin that rejected the pod. It knows nothing of the other filters.

        Get `web` running without one wasted attempt. It requests 1500m of cpu.
      goals:
        - text: web is running
          expect: {pod: web, phase: Running}
        - text: No retry of web fails
          at: always
          expect: {pod: web, attempts: {min: 1}, bound: false, count: 0}
          missed: "`web` was woken while it could not fit, and that attempt failed."
      rule: Delete any of the running pods, one at a time. Leave web as it is.
      allow:
        oneAtATime: true
        objects:
          - {kind: Pod, name: proxy, delete: true}
          - {kind: Pod, name: batch-*, delete: true}
      hints:
        - The port is not the only problem. How much cpu is free, and how much would `proxy` add?
        - Deleting `proxy` wakes the pod, so do that last. Start again if an attempt has failed.
      solution:
        text: Delete a batch pod first, and then `proxy`.
        steps:
          - delete: {kind: Pod, name: batch-1}
          - delete: {kind: Pod, name: proxy}
      traps:
        - text: Free the port first.
          steps:
            - delete: {kind: Pod, name: proxy}
            - delete: {kind: Pod, name: batch-1}
        - text: Delete both with one command.
          steps:
            - {delete: {kind: Pod, name: proxy}, wait: 0s}
            - delete: {kind: Pod, name: batch-1}
      explain: |
        `web` was not woken when the cpu was freed, because only NodePorts was asked. It woke for
        the port, and by then everything fitted.

        A pod that is woken gets another attempt. That attempt can still fail.
  - predict:
      title: Variant
      scenario:
        # Not node-lifecycle: its taint would follow the cordon, and make two changes of one.
        controllers: [kubelet]
        cluster:
          - apiVersion: v1
            kind: Node
            metadata:
              name: node-a
              labels: {kubernetes.io/hostname: node-a}
            spec:
              unschedulable: true
            status:
              allocatable: {cpu: 4, memory: 16Gi, pods: 110}
      setup:
        - note: Create web, and stop the clock 1 ms into its attempt.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec:
              containers:
                - {name: main, image: web, resources: {requests: {cpu: 1, memory: 1Gi}}}
          wait: 1ms
      text: |
        The clock is stopped in the middle of an attempt. The scheduler has seen that the only node
        is cordoned, but `web` is not in Unschedulable yet.

        At this moment, you uncordon the node.
      steps:
        - note: Uncordon node-a.
          patch: {kind: Node, name: node-a, merge: {spec: {unschedulable: false}}}
      question: What will happen to web?
      choices:
        - {text: This attempt succeeds, expect: {pod: web, attempts: 0, bound: true}}
        - {text: It fails and sleeps until the flush, expect: {pod: web, queue: Unschedulable}}
        - {text: It fails and is tried again, expect: {pod: web, attempts: 1, bound: true}}
      explain: |
        An attempt works from the cluster as it was at the start, so this one fails.

        But the queue keeps the events that arrive meanwhile, and asks the hints about them when the
        attempt fails. The hint says Queue, so `web` does not move to Unschedulable.
