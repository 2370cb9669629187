apiVersion: schedscope/v1
kind: Lesson
name: skew
title: Does a spread stay even?
description: An even spread, before and after a rollout.
scenario:
  kubernetes: "1.36"
  cluster:
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: east}
      status:
        allocatable: {cpu: 16, memory: 64Gi, pods: 110}
    - apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, topology.kubernetes.io/zone: west}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 2
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web, version: v1}}
          spec:
            topologySpreadConstraints:
              - &spread
                maxSkew: 1
                topologyKey: topology.kubernetes.io/zone
                whenUnsatisfiable: DoNotSchedule
                labelSelector: {matchLabels: {app: web}}
            containers:
              - name: main
                image: web:v1
                resources: {requests: {cpu: 1, memory: 4Gi}}
parts:
  - predict:
      text: |
        Two replicas run in two zones. They have a topology spread constraint with `maxSkew: 1`: the
        scheduler lets one zone have at most one pod more than the other.

        You roll out version 2. Each new pod starts before an old one stops.
      steps:
        - note: Roll out version 2.
          apply: &v2
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 2
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web, version: v2}}
                spec:
                  topologySpreadConstraints: [*spread]
                  containers:
                    - name: main
                      image: web:v2
                      resources: {requests: {cpu: 1, memory: 4Gi}}
      question: Where will the two replicas end up?
      choices:
        - {text: One in each zone, expect: [{node: node-a, count: 1}, {node: node-b, count: 1}]}
        - {text: Both in east, expect: [{node: node-a, count: 2}, {count: 2}]}
        - {text: The rollout will stall, expect: {bound: false, count: {min: 1}}}
      explain: |
        The rule is checked only as a pod is placed, and old pods count too. Each new pod found one
        pod in each zone, so it could go to either. The large node in east scored better both times.

        Then the last old pod left west. Nothing checks the skew when a pod is deleted.
  - fix:
      scenario: {}
      text: |
        Back to version 1. Roll out version 2 so that it ends evenly spread, with no more steps
        afterwards.
      edit: *v2
      goals:
        - text: Version 2 is running in east
          expect: {selector: &new {matchLabels: {version: v2}}, node: node-a, phase: Running, count: 1}
        - text: Version 2 is running in west
          expect: {selector: *new, node: node-b, phase: Running, count: 1}
      rule: Change only which pods the spread constraint counts. Delete no pod yourself.
      allow:
        objects:
          - kind: Deployment
            name: web
            change:
              - spec.template.spec.topologySpreadConstraints.labelSelector
              - spec.template.spec.topologySpreadConstraints.matchLabelKeys
      hints:
        - The new pods should count only each other.
        - A Deployment labels each revision's pods with their own `pod-template-hash`.
        - "Beside `maxSkew`, add `matchLabelKeys: [pod-template-hash]`."
      solution:
        text: Count each revision by itself.
        edit:
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web}
          spec:
            replicas: 2
            selector: {matchLabels: {app: web}}
            template:
              metadata: {labels: {app: web, version: v2}}
              spec:
                topologySpreadConstraints: [{<<: *spread, matchLabelKeys: [pod-template-hash]}]
                containers:
                  - name: main
                    image: web:v2
                    resources: {requests: {cpu: 1, memory: 4Gi}}
      traps:
        - text: Require two zones, which there already are.
          edit:
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 2
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web, version: v2}}
                spec:
                  topologySpreadConstraints: [{<<: *spread, minDomains: 2}]
                  containers:
                    - name: main
                      image: web:v2
                      resources: {requests: {cpu: 1, memory: 4Gi}}
      explain: |
        Once the new pods count only each other, the second cannot join the first.

        `matchLabelKeys: [pod-template-hash]` does that for every later rollout.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - note: Add a cordoned node in a third zone.
          apply:
            apiVersion: v1
            kind: Node
            metadata:
              name: node-c
              labels: {kubernetes.io/hostname: node-c, topology.kubernetes.io/zone: north}
            spec:
              unschedulable: true
            status:
              allocatable: {cpu: 4, memory: 16Gi, pods: 110}
      text: |
        There is now a third zone, but its only node is cordoned. You scale to three replicas.
      steps:
        - note: Scale web to three.
          patch: {kind: Deployment, name: web, merge: {spec: {replicas: 3}}}
          expect: {rejectedBy: [NodeUnschedulable, PodTopologySpread], count: 1}
      question: Where will the third replica go?
      choices:
        - {text: East, expect: {node: node-a, count: 2}}
        - {text: West, expect: {node: node-b, count: 2}}
        - {text: North, expect: {node: node-c, count: 1}}
        - {text: Nowhere, expect: {bound: false, count: 1}}
      explain: |
        North still counts as a zone, with no pods. A second pod in east or west would make a skew
        of 2, and the cordon keeps the pod out of north itself.

        `nodeTaintsPolicy: Honor` would leave the cordoned node out of the count.
