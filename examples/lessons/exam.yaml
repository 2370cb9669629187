apiVersion: schedscope/v1
kind: Lesson
name: exam
title: Three pods are Pending. Why?
description: A dump of a cluster that you did not build.
scenario:
  kubernetes: "1.36"
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: ip-10-0-1-17
        uid: 00b344b6-9d05-4e48-a0e1-d0df9e55185b
        labels: {kubernetes.io/hostname: ip-10-0-1-17, topology.kubernetes.io/zone: east, disk: ssd}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: ip-10-0-1-42
        uid: a3bfd22b-0884-4ffd-af6f-c670e4adc309
        labels: {kubernetes.io/hostname: ip-10-0-1-42, topology.kubernetes.io/zone: east, disk: hdd}
      spec:
        taints: [{key: dedicated, value: ci, effect: NoSchedule}]
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: ip-10-0-2-8
        uid: f8085cba-762c-4eeb-aab5-6ef3c9d79767
        labels: {kubernetes.io/hostname: ip-10-0-2-8, topology.kubernetes.io/zone: west, disk: hdd}
      spec:
        unschedulable: true
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: gateway-old
        uid: 60816b69-3ce4-4f9b-ab33-643ba9ec1c01
        labels: {app: gateway}
      spec:
        nodeName: ip-10-0-1-17
        nodeSelector: {disk: ssd}
        containers:
          - name: main
            image: gateway
            ports: [{containerPort: 443, hostPort: 443}]
            resources: {requests: {cpu: 500m, memory: 1Gi}}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: sessions
        uid: 161bca2e-9173-45e1-a529-1a00fd76a80f
        labels: {app: sessions}
      spec:
        nodeName: ip-10-0-1-17
        containers:
          - {name: main, image: sessions, resources: {requests: {cpu: 1, memory: 6Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: runner
        uid: 4bad0b8d-d307-4cd4-af64-1c2ac22a3571
        labels: {app: runner}
      spec:
        nodeName: ip-10-0-1-42
        tolerations: [{key: dedicated, operator: Exists}]
        containers:
          - {name: main, image: runner, resources: {requests: {cpu: 2, memory: 4Gi}}}
    - apiVersion: v1
      kind: PersistentVolume
      metadata:
        name: pvc-7f3a
        uid: ae1adf88-9d85-422d-a90e-59fda4c98eb1
      spec:
        capacity: {storage: 20Gi}
        accessModes: [ReadWriteOnce]
        csi: {driver: disk.example.com, volumeHandle: vol-7f3a}
        claimRef: {namespace: default, name: ledger-data}
        nodeAffinity:
          required:
            nodeSelectorTerms:
              - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [west]}]
      status: {phase: Bound}
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: ledger-data
        uid: 8f2b9928-7da6-4d91-a821-03bcf760f55e
        annotations: {pv.kubernetes.io/bind-completed: "yes"}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 20Gi}}
        volumeName: pvc-7f3a
      status: {phase: Bound}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: gateway-new
        uid: 02520fba-7117-4bbd-aa9c-f64ca08e1396
        labels: {app: gateway}
      spec:
        nodeSelector: {disk: ssd}
        containers:
          - name: main
            image: gateway
            ports: [{containerPort: 443, hostPort: 443}]
            resources: {requests: {cpu: 500m, memory: 1Gi}}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: ledger
        uid: f48139f3-d9bf-4ab0-a537-4212e06f3994
        labels: {app: ledger}
      spec:
        volumes: [{name: data, persistentVolumeClaim: {claimName: ledger-data}}]
        containers:
          - {name: main, image: ledger, resources: {requests: {cpu: 1, memory: 4Gi}}}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: build
        uid: b0da2755-2091-4e23-ad61-5e2a747528f1
        labels: {app: build}
      spec:
        nodeSelector: {topology.kubernetes.io/zone: east, disk: hdd}
        tolerations: [{key: dedicated, value: CI, effect: NoSchedule}]
        containers:
          - {name: main, image: build, resources: {requests: {cpu: 1, memory: 2Gi}}}
  clusterExpect: {queue: Unschedulable, count: 3}
parts:
  - predict:
      text: |
        You get a dump of this cluster. Three pods are Pending, each for its own reason.

        Select the pods and nodes, and read the tabs below the figure. Then judge a colleague's
        plan: add a large, empty node in east, with the label `disk=hdd`.
      steps:
        - note: Add a large node in east.
          apply:
            apiVersion: v1
            kind: Node
            metadata:
              name: ip-10-0-1-99
              labels: {kubernetes.io/hostname: ip-10-0-1-99, topology.kubernetes.io/zone: east, disk: hdd}
            status:
              allocatable: {cpu: 32, memory: 128Gi, pods: 110}
          expect: {bound: false, count: 2}
      question: Which of the three pods will the new node help?
      choices:
        - {text: All three, expect: {bound: false, count: 0}}
        - {text: Only build, expect: [{pod: build, bound: true}, {bound: false, count: 2}]}
        - {text: Only gateway-new, expect: [{pod: gateway-new, bound: true}, {bound: false, count: 2}]}
        - {text: Only ledger, expect: [{pod: ledger, bound: true}, {bound: false, count: 2}]}
        - {text: None, expect: {bound: false, count: 3}}
      explain: |
        None of the three lacked capacity. `build` took the new node only because it has the right
        labels and no taint. That is an expensive fix, and it does nothing for the other two.
  - fix:
      scenario: {}
      text: |
        The new node is removed again. Find the three causes, and fix each one.

        The team tells you that all repairs are finished, and that `gateway-old` is no longer
        needed.
      goals:
        - {text: build is running, expect: {pod: build, phase: Running}}
        - {text: gateway-new is running, expect: {pod: gateway-new, phase: Running}}
        - {text: ledger is running, expect: {pod: ledger, phase: Running}}
      rule: Add no node. Leave the nodes' labels, the taint `dedicated`, and the pods' selectors and volumes.
      allow:
        objects:
          - {kind: Node, change: [spec.unschedulable]}
          - {kind: Pod, name: gateway-old, delete: true}
          - {kind: Pod, name: build, change: [spec.tolerations]}
          - {kind: Pod, name: gateway-new, change: [spec.tolerations]}
          - {kind: Pod, name: ledger, change: [spec.tolerations]}
      hints:
        - For each pod, first find the one node that it was meant for. Then read that node's line in the Why tab.
        - Compare the toleration of `build` with the taint, letter by letter.
        - Under Tools, `kubectl get pv -o yaml` shows where the disk of `ledger` is.
      solution:
        text: Tolerate `dedicated=ci` in lower case, free host port 443, and uncordon the node in west.
        steps:
          - patch:
              kind: Pod
              name: build
              merge:
                spec:
                  tolerations:
                    - {key: dedicated, value: CI, effect: NoSchedule}
                    - {key: dedicated, value: ci, effect: NoSchedule}
          - &free-port {delete: {kind: Pod, name: gateway-old}}
          - &uncordon {patch: {kind: Node, name: ip-10-0-2-8, merge: {spec: {unschedulable: false}}}}
      traps:
        - text: Remove the taint.
          steps:
            - patch: {kind: Node, name: ip-10-0-1-42, merge: {spec: {taints: null}}}
            - *free-port
            - *uncordon
        - text: Leave the toleration of build as it is.
          steps: [*free-port, *uncordon]
      explain: |
        `build` tolerated `CI`, and the taint says `ci`. `gateway-new` needed a host port that
        `gateway-old` held. The disk of `ledger` is in a zone whose only node was cordoned.

        The method is the same each time: find the node that the pod was meant for, and ask what
        rejects it there.
  - predict:
      title: Variant
      scenario: {}
      text: |
        One more pod arrives. Its author says that it is tiny, and requests nothing at all.
      steps:
        - note: Create thumbnails.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: thumbnails, labels: {app: thumbnails}}
            spec:
              containers: [{name: main, image: thumbnails, resources: {limits: {cpu: 3}}}]
          expect: {pod: thumbnails, message: 1 Insufficient cpu}
      question: Where will thumbnails go?
      pod: thumbnails
      explain: |
        Where a container has a limit and no request, the API server copies the limit into the
        request. This pod asks for 3 cpu, and the one open node has 2500m free.

        So read the pod as the cluster holds it, in the Object tab, and not as it was written.
