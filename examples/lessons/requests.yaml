apiVersion: schedscope/v1
kind: Lesson
name: requests
title: Does an idle node have room?
description: What the scheduler counts when it measures a node.
scenario:
  kubernetes: "1.36"
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Pod
      metadata: {name: idle, labels: {app: idle}}
      spec:
        nodeName: node-a
        containers:
          - {name: main, image: idle, resources: {requests: {cpu: 3, memory: 2Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: busy, labels: {app: busy}}
      spec:
        nodeName: node-b
        containers:
          - name: main
            image: busy
            resources: {requests: {cpu: 1, memory: 2Gi}, limits: {cpu: 4}}
parts:
  - predict:
      text: |
        A pod's request is the cpu that is reserved for it. Its limit is the most that it may use.
        What it really uses is a third number.

        Two nodes have 4 cpu each. `idle`, on node-a, requests 3 cpu and does nothing all day.

        On node-b, `busy` requests 1 cpu, and uses all 4 that its limit allows.

        You create `web`, which requests 2 cpu.
      steps:
        - note: Create web, which requests 2 cpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec:
              containers:
                - {name: main, image: web, resources: {requests: {cpu: 2, memory: 2Gi}}}
          expect: {pod: web, node: node-b}
      question: Where will web go?
      pod: web
      explain: |
        The scheduler never looks at what a pod uses, or at its limit. It adds up requests.

        By that sum, node-a had 1 cpu free and node-b had 3. So `web` goes to the busy node.
  - fix:
      text: |
        Now `report` wants 3 cpu, and each node has only 1 that is not requested.

        You have measured `idle`: it never uses more than half a cpu. That is written `500m`, since
        `1000m` is 1 cpu.
      setup:
        - note: Create report, which requests 3 cpu.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: report, labels: {app: report}}
            spec:
              containers:
                - {name: main, image: report, resources: {requests: {cpu: 3, memory: 2Gi}}}
          expect: {pod: report, message: 2 Insufficient cpu}
      goals:
        - text: report is running
          expect: {pod: report, phase: Running}
        - text: The other three pods are still running
          expect: [{pod: idle, phase: Running}, {pod: busy, phase: Running}, {pod: web, phase: Running}]
        - text: idle and busy request at least what they need
          expect: [{pod: idle, requests: {cpu: {min: 500m}}}, {pod: busy, requests: {cpu: {min: 1}}}]
          missed: "`idle` needs 500m, and `busy` needs the 1 cpu that it had. With less, they would be too slow on a full node."
      rule: Change only the cpu of idle or busy. Keep every pod, and add no node.
      allow:
        objects:
          - kind: Pod
            name: idle
            change: &cpu [spec.containers.resources.requests.cpu, spec.containers.resources.limits.cpu]
          - {kind: Pod, name: busy, change: *cpu}
      hints:
        - Which pod has reserved far more than it uses?
        - Select `idle`, open the ⋯ menu beside its name below the figure, and choose Resize. Set its cpu request to `500m`.
      solution:
        text: Resize `idle` to request 500m.
        steps:
          - patch:
              kind: Pod
              name: idle
              merge: {spec: {containers: [{name: main, resources: {requests: {cpu: 500m}}}]}}
      traps:
        - text: Lower the limit of busy, which frees nothing.
          steps:
            - patch:
                kind: Pod
                name: busy
                merge: {spec: {containers: [{name: main, resources: {limits: {cpu: 2}}}]}}
        - text: Request almost nothing for idle.
          steps:
            - patch:
                kind: Pod
                name: idle
                merge: {spec: {containers: [{name: main, resources: {requests: {cpu: 1m}}}]}}
        - text: Delete idle.
          steps: [{delete: {kind: Pod, name: idle}}]
      explain: |
        Nothing on node-a uses less than before. Only the request became smaller, and that made
        room.

        If a cluster is full but idle, its requests are too large.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - note: Create the runtime class sandbox.
          apply:
            apiVersion: node.k8s.io/v1
            kind: RuntimeClass
            metadata: {name: sandbox}
            handler: sandbox
            overhead: {podFixed: {cpu: 250m}}
      text: |
        Back to the start, with 3 cpu free on node-b. The main container of `shop` requests just 1.

        But a pod can have more parts. The sidecar `proxy` starts first and keeps running, and
        requests 500m. The init container `migrate` runs once before the main one, and requests
        2500m. The sandbox around the pod adds 250m of overhead.
      steps:
        - note: Create shop.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: shop, labels: {app: shop}}
            spec:
              runtimeClassName: sandbox
              initContainers:
                - {name: proxy, image: proxy, restartPolicy: Always, resources: {requests: {cpu: 500m}}}
                - {name: migrate, image: migrate, resources: {requests: {cpu: 2500m}}}
              containers:
                - {name: main, image: shop, resources: {requests: {cpu: 1, memory: 2Gi}}}
          expect: {pod: shop, message: 2 Insufficient cpu}
      question: Where will shop go?
      pod: shop
      explain: |
        A pod reserves the most that it needs at any one time. That is while `migrate` runs beside
        the sidecar: 2500m + 500m. The overhead makes it 3250m.

        It keeps that reservation for its whole life, also after `migrate` has finished.
