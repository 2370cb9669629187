apiVersion: schedscope/v1
kind: Lesson
name: volumes
title: Does storage follow the pod?
description: A disk lives in one zone, and somebody has to pick it.
scenario:
  kubernetes: "1.36"
  seed: 2 # The provisioner picks a zone by it.
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: east}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, topology.kubernetes.io/zone: west, pool: gpu}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
parts:
  - predict:
      setup:
        - note: Create a storage class and a claim.
          apply:
            - &class
              apiVersion: storage.k8s.io/v1
              kind: StorageClass
              metadata: {name: zonal}
              provisioner: disk.example.com
              volumeBindingMode: Immediate
            - &claim
              apiVersion: v1
              kind: PersistentVolumeClaim
              metadata: {name: data}
              spec:
                storageClassName: zonal
                accessModes: [ReadWriteOnce]
                resources: {requests: {storage: 10Gi}}
      text: |
        You have created the PersistentVolumeClaim `data`. Its storage class made a disk at once, by
        chance in zone east.

        The pod `train` uses that claim. It selects `pool=gpu`, which is node-b, in west.
      steps:
        - note: Create train, which uses the claim.
          apply: &train
            apiVersion: v1
            kind: Pod
            metadata: {name: train, labels: {app: train}}
            spec:
              nodeSelector: {pool: gpu}
              volumes: &volumes [{name: data, persistentVolumeClaim: {claimName: data}}]
              containers:
                - {name: main, image: train, resources: {requests: {cpu: 2, memory: 4Gi}}}
          expect: {pod: train, rejectedBy: [NodeAffinity, VolumeBinding]}
      question: Where will train go?
      pod: train
      explain: |
        A zonal disk can be attached only in its own zone, so the pod has to follow the disk.

        The disk rules out node-b, and the selector rules out node-a. The zone was picked before
        anyone knew what the pod would need.
  - fix:
      scenario: {}
      text: |
        Start again, with nothing created yet. Have the disk made where the pod can run.
      edit: [*class, *claim, *train]
      goals:
        - text: train is running on node-b
          expect: {pod: train, node: node-b, phase: Running}
        - text: The class works for other claims too
          trial:
            after:
              - apply:
                  apiVersion: apps/v1
                  kind: StatefulSet
                  metadata: {name: tune}
                  spec:
                    replicas: 8
                    selector: &tune {matchLabels: {app: tune}}
                    template:
                      metadata: {labels: {app: tune}}
                      spec: {nodeSelector: {pool: gpu}, containers: [{name: main, image: tune}]}
                    volumeClaimTemplates: [*claim]
          expect: {selector: *tune, phase: Running, count: 8}
          missed: For the next claims of this class, a disk in the right zone would depend on luck.
      rule: Change only the storage class, and do not tie it to a zone.
      allow:
        objects:
          - {kind: StorageClass, name: zonal, change: [volumeBindingMode]}
      hints:
        - The disk should be made after the scheduler has picked a node.
        - The other `volumeBindingMode` is `WaitForFirstConsumer`.
      solution:
        text: Make the class wait for the pod.
        edit:
          - &patient {<<: *class, volumeBindingMode: WaitForFirstConsumer}
          - *claim
          - *train
      traps:
        - text: Remove the volume.
          edit:
            apiVersion: v1
            kind: Pod
            metadata: {name: train, labels: {app: train}}
            spec:
              nodeSelector: {pool: gpu}
              containers:
                - {name: main, image: train, resources: {requests: {cpu: 2, memory: 4Gi}}}
      explain: |
        Now the order is right. The scheduler picks node-b, the disk is made in that zone, and the
        pod is bound once the disk is there.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - note: Run train, with a class that waits for the pod.
          apply: [*patient, *claim, *train]
          expect: {pod: train, node: node-b}
        - note: Drain node-b.
          drain: {node: node-b}
      text: |
        With `WaitForFirstConsumer`, `train` ran on node-b and wrote its results. Then node-b was
        drained.

        The pod `report` reads the same claim. It has no selector, and node-a is empty.
      steps:
        - note: Create report, which uses the same claim.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: report, labels: {app: report}}
            spec:
              volumes: *volumes
              containers:
                - {name: main, image: report, resources: {requests: {cpu: 1, memory: 2Gi}}}
          expect: {pod: report, rejectedBy: [NodeUnschedulable, VolumeBinding]}
      question: Where will report go?
      pod: report
      explain: |
        Only the first consumer picks the zone. After that, every pod that uses the disk must go to
        its zone. This one is in west, whose only node is cordoned.
