apiVersion: schedscope/v1
kind: Lesson
name: backoff
title: Is backoff a fixed wait?
description: A pod is woken again and again, too early.
scenario:
  figure: {layers: [queue]}
  kubernetes: "1.32"
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a}
      status:
        allocatable: {cpu: 5, memory: 20Gi, pods: 110}
    - apiVersion: v1
      kind: Pod
      metadata: {name: job-1, labels: {app: job}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: job, resources: {requests: {cpu: 1, memory: 2Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: job-2, labels: {app: job}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: job, resources: {requests: {cpu: 1, memory: 2Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: job-3, labels: {app: job}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: job, resources: {requests: {cpu: 1, memory: 2Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: job-4, labels: {app: job}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: job, resources: {requests: {cpu: 1, memory: 2Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: job-5, labels: {app: job}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: job, resources: {requests: {cpu: 1, memory: 2Gi}}}
parts:
  - predict:
      setup:
        - note: Create render, which needs the whole node.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: render, labels: {app: render}}
            spec:
              containers:
                - {name: main, image: render, resources: {requests: {cpu: 5, memory: 10Gi}}}
      text: |
        `render` needs the whole node, and has just failed its first attempt. Each time it fails,
        you delete one more job, which wakes it.

        A woken pod first waits for a delay, its backoff, which starts at 1 second. This is
        Kubernetes 1.32.
      steps:
        - {note: Delete job-1 after one failure., delete: {kind: Pod, name: job-1}}
        - {note: Delete job-2 after two failures., delete: {kind: Pod, name: job-2}}
        - {note: Delete job-3 after three failures., delete: {kind: Pod, name: job-3}}
        - {note: Delete job-4 after four failures., delete: {kind: Pod, name: job-4}}
        - {note: Delete job-5 after five failures., delete: {kind: Pod, name: job-5}, wait: 4s}
        - wait: 4s
        - wait: 4s
      question: How long is the backoff after the fifth failure?
      choices:
        - {text: 1 second, at: 6, expect: {pod: render, attempts: 1}}
        - {text: 5 seconds, at: 7, expect: {pod: render, attempts: 1}}
        - {text: 10 seconds, at: 8, expect: {pod: render, attempts: 1}}
        - {text: 16 seconds, expect: {pod: render, queue: Backoff}}
      compare: {names: [Kubernetes 1.32, Kubernetes 1.36], with: {kubernetes: "1.36"}}
      explain: |
        Each failure doubles the backoff, up to a maximum: 1, 2, 4, 8, and then 10 seconds. The
        queue looks once a second, so each wait runs up to a second longer.

        Backoff is there to give other pods a turn. Here there are none, and Kubernetes 1.36 makes
        use of that: an idle scheduler takes the pod early. Compare the two below the figure.
  - fix:
      text: |
        You have to stay on 1.32, and 10 seconds is too long. Change the backoff under Tools,
        Profile. The same story will then be played again.
      goals:
        - text: render is running within 4 seconds of the last deletion
          at: 6
          expect: {pod: render, phase: Running}
          missed: Four seconds after job-5 was deleted, `render` was not running. Its History tab shows when it was tried.
      rule: Change only the scheduler's configuration.
      allow: {scheduler: true}
      hints:
        - The first backoff cannot go below 1 second. The other setting can come down.
        - Lower the longest backoff to 2 seconds.
      solution:
        text: Limit the backoff to 2 seconds.
        scheduler: {podMaxBackoffSeconds: 2}
      traps:
        - text: Limit it to 4 seconds, and forget that the queue looks only once a second.
          scheduler: {podMaxBackoffSeconds: 4}
      explain: |
        The doubling now stops early. The cost is that a pod that cannot fit is tried more often,
        and delays pods that would fit.
  - predict:
      title: Variant
      scenario:
        kubernetes: "1.36"
        cluster:
          - apiVersion: v1
            kind: Node
            metadata:
              name: node-a
              labels: {kubernetes.io/hostname: node-a}
            status:
              allocatable: {cpu: 5, memory: 20Gi, pods: 110}
      setup:
        - note: Make the next binding fail.
          fault: {type: FailBind}
      text: |
        This is 1.36, and the scheduler is idle. `web` fits, but the API server will answer its
        first binding with an error.
      steps:
        - note: Create web.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec:
              containers:
                - {name: main, image: web, resources: {requests: {cpu: 1, memory: 1Gi}}}
          wait: 500ms
          expect: {pod: web, queue: Backoff}
      question: Where will web be half a second later?
      choices:
        - {text: "On node-a, after a second try", expect: {pod: web, node: node-a}}
        - {text: In Backoff, expect: {pod: web, queue: Backoff}}
        - {text: In Unschedulable, expect: {pod: web, queue: Unschedulable}}
      explain: |
        No plugin rejected the pod, so there is no event to wait for. It goes straight to Backoff.

        After an error, even an idle scheduler waits for the whole backoff. That protects an API
        server that is in trouble.
