apiVersion: schedscope/v1
kind: Lesson
name: zone-loss
title: Do two replicas survive the loss of a zone?
description: They run on two nodes, and a data center fails.
scenario:
  kubernetes: "1.36"
  cluster:
    - &node
      apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: east, disk: ssd}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
    - <<: *node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, topology.kubernetes.io/zone: east, disk: ssd}
    - <<: *node
      metadata:
        name: node-c
        labels: {kubernetes.io/hostname: node-c, topology.kubernetes.io/zone: west, disk: hdd}
parts:
  - predict:
      setup:
        - note: Create web, with two replicas.
          apply: &web
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec: &web-spec
              replicas: 2
              selector: &its-pods {matchLabels: {app: web}}
              template:
                metadata: &labels {labels: {app: web}}
                spec: &pod-spec
                  affinity:
                    nodeAffinity:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        - weight: 100
                          preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}
                  containers: [{name: main, image: web, resources: {requests: {cpu: 1}}}]
          expect: [{node: node-a, count: 1}, {node: node-b, count: 1}]
      text: |
        A zone is a data center, and all of its nodes can fail together. `web` prefers an ssd, so
        its two replicas went to node-a and node-b. Both are in east.

        Now east loses power. node-c, in west, is empty.
      steps:
        - note: Lose zone east.
          loseZone: {zone: east}
      question: How long will web have no ready pod?
      choices:
        - {text: Not at all, expect: {summary: {workloads: {Deployment/web: {fewestReadyInStep: {min: 1}}}}}}
        - {text: A few seconds, expect: {summary: {workloads: {Deployment/web: {timeWithoutReady: {min: 2s, max: 1m}}}}}}
        - {text: About five minutes, expect: {summary: {workloads: {Deployment/web: {timeWithoutReady: {min: 4m, max: 7m}, ready: 2}}}}}
        - {text: Until east is back, expect: {summary: {workloads: {Deployment/web: {ready: 0}}}}}
      explain: |
        A node that stops answering may come back, so by default a pod tolerates that for 300
        seconds. Only then is it evicted, and its Deployment makes a new one.

        The scheduler placed the new pods at once. But for five minutes, it had nothing to place.
  - fix:
      scenario: {}
      text: |
        Start again, with both zones healthy. Deploy `web` so that one replica stays ready,
        whichever zone is lost.
      edit: *web
      goals:
        - text: Two web pods are running
          expect: [{selector: *its-pods, phase: Running, count: 2}, {bound: false, count: 0}]
        - text: One would stay ready if east were lost
          trial: {after: [{loseZone: {zone: east}, wait: 1m}]}
          expect: &one-ready {summary: {workloads: {Deployment/web: {fewestReadyInStep: {min: 1}}}}}
          missed: No web pod runs outside east, so all would fail together.
        - text: One would stay ready if west were lost
          trial: {after: [{loseZone: {zone: west}, wait: 1m}]}
          expect: *one-ready
          missed: No web pod runs outside west, so all would fail together.
      rule: Only add a rule that keeps the replicas apart. Keep the preference for an ssd.
      allow:
        objects:
          - kind: Deployment
            name: web
            change:
              - spec.template.spec.topologySpreadConstraints
              - spec.template.spec.affinity.podAntiAffinity
      hints:
        - Use a topology spread constraint or a pod anti-affinity. Its `topologyKey` must be `topology.kubernetes.io/zone`.
        - "Beside `containers`, add `topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]`."
      solution:
        text: Require an even spread over the zones.
        edit: &spread-web
          <<: *web
          spec:
            <<: *web-spec
            template:
              metadata: *labels
              spec:
                <<: *pod-spec
                topologySpreadConstraints:
                  - &spread
                    maxSkew: 1
                    topologyKey: topology.kubernetes.io/zone
                    whenUnsatisfiable: DoNotSchedule
                    labelSelector: *its-pods
      traps:
        - text: Spread over nodes, which they already were.
          edit:
            <<: *web
            spec:
              <<: *web-spec
              template:
                metadata: *labels
                spec:
                  <<: *pod-spec
                  topologySpreadConstraints: [{<<: *spread, topologyKey: kubernetes.io/hostname}]
      explain: |
        The replica that saves you must be running before the zone fails.

        The scheduler does spread replicas over zones by default, but only as a score, and other
        scores can beat it. If you depend on it, write the rule yourself.
  - predict:
      title: Variant
      scenario: {}
      setup:
        - note: Create web, spread over the zones.
          apply: *spread-web
      text: |
        `web` now has `maxSkew: 1` over zones, with `DoNotSchedule`. East is lost again, and the
        replica in west keeps serving.

        After five minutes, the Deployment replaces the lost replica. node-c has room for it.
      steps:
        - note: Lose zone east.
          loseZone: {zone: east}
      question: Where will the new replica go?
      choices:
        - {text: To node-c, expect: {node: node-c, count: 2}}
        - {text: To a node in east, expect: {node: [node-a, node-b], terminating: false}}
        - {text: It stays Pending, expect: {bound: false, count: 1}}
      explain: |
        The lost nodes still exist, so east still counts as a zone, now with no pods. A second pod
        in west would make a skew of 2.

        Add `nodeTaintsPolicy: Honor` to the constraint. The lost nodes have a taint, so east is
        then left out of the count.
