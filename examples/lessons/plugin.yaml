apiVersion: schedscope/v1
kind: Lesson
name: plugin
title: Is a filter all that a plugin needs?
description: Write a scheduler plugin in JavaScript.
scenario:
  kubernetes: "1.36"
  figure: {layers: [queue, selectors]}
  cluster:
    - &node
      apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels: {kubernetes.io/hostname: node-a, maintenance: planned}
      status:
        allocatable: {cpu: 4, memory: 16Gi, pods: 110}
parts:
  - fix:
      title: Write it
      scenario:
        plugins:
          - name: Maintenance
            code: |
              // Return true to accept the node, or a reason to reject it.
              function filter(pod, node) {
                return true;
              }

              const events = [{ resource: "Node", actions: ["Add"] }];
      setup:
        - &create-web
          note: Create web.
          apply: &web
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec:
              containers:
                - {name: main, image: web, resources: {requests: {cpu: 1, memory: 1Gi}}}
      text: |
        node-a has the label `maintenance=planned`, and no new pod should go there. The scheduler
        knows nothing of that label, so `web` went there.

        Write the rule under Tools, Plugin, below the figure. Running the plugin plays the story
        again.
      goals:
        - text: Maintenance keeps web off node-a
          expect: {pod: web, rejectedBy: Maintenance}
        - text: A node without the label still takes pods
          trial:
            after:
              - patch: {kind: Node, name: node-a, merge: {metadata: {labels: {maintenance: null}}}}
              - &create-api {apply: {<<: *web, metadata: {name: api}}}
          expect: {pod: api, node: node-a}
          missed: With the label taken off node-a, your plugin would still keep a new pod away.
        - &closed-nodes
          text: The rule holds for any node with the label, and any pod
          trial:
            after:
              - delete: {kind: Node, name: node-a}
              - apply: {<<: *node, metadata: {name: node-b, labels: {maintenance: planned}}}
              - *create-api
          expect: {pod: api, rejectedBy: Maintenance}
          missed: Your plugin would not keep another pod off another node that has the label.
      rule: Change only the plugin.
      allow: {plugins: true}
      hints:
        - The node's labels are in `node.metadata.labels`.
        - 'Before `return true`, add `if (node.metadata.labels.maintenance) return "under maintenance";`.'
      solution:
        text: Reject a node that has the label.
        plugins: &forgetful
          - name: Maintenance
            code: &forgetful-code |
              function filter(pod, node) {
                if (node.metadata.labels.maintenance) return "under maintenance";
                return true;
              }

              const events = [{ resource: "Node", actions: ["Add"] }];
      traps:
        - text: Reject every node.
          plugins: [{name: Maintenance, code: "const filter = () => false;"}]
        - text: Score the node low. The only node wins whatever its score.
          plugins:
            - name: Maintenance
              code: |
                const score = (pod, node) => (node.metadata.labels.maintenance ? 0 : 100);
      explain: |
        Your filter now runs after the built-in ones, and your reason is in the pod's message.
  - predict:
      scenario: {plugins: *forgetful}
      setup: [*create-web]
      text: |
        Here is that plugin. The maintenance ends, and you remove the label from node-a.
      show: *forgetful-code
      steps:
        - note: Remove the label, and wait a minute.
          patch: {kind: Node, name: node-a, merge: {metadata: {labels: {maintenance: null}}}}
          wait: 1m
      question: Where will web be a minute later?
      pod: web
      explain: |
        The filter would say yes now, but nobody asks it. A pod is woken only by the events that its
        rejecting plugin subscribes to, and this one lists only new nodes.

        So `web` stays Pending until the five-minute flush.
  - fix:
      text: |
        Fix the plugin, so that the end of the maintenance wakes the pod.
      goals:
        - text: Maintenance rejects web while the label is there
          at: 1
          expect: {pod: web, rejectedBy: Maintenance}
          missed: While node-a had the label, your plugin did not reject it.
        - text: web gets the node once the label goes
          at: 2
          expect: {pod: web, woken: true, node: node-a}
          missed: &stranded The end of the maintenance did not wake `web`, or your filter still rejected node-a. Its History tab shows which.
        - *closed-nodes
      rule: Change only the plugin.
      allow: {plugins: true}
      hints:
        - Which changes could turn your filter's no into a yes? Each needs a place in `events`.
        - A change of a node's labels is the action `UpdateNodeLabel`.
      solution:
        text: Subscribe to label changes too.
        plugins: &attentive
          - name: Maintenance
            code: |
              function filter(pod, node) {
                if (node.metadata.labels.maintenance) return "under maintenance";
                return true;
              }

              const events = [{ resource: "Node", actions: ["Add", "UpdateNodeLabel"] }];
      traps:
        - text: Subscribe to taints.
          plugins:
            - name: Maintenance
              code: |
                const filter = (pod, node) => !node.metadata.labels.maintenance;
                const events = [{ resource: "Node", actions: ["Add", "UpdateNodeTaint"] }];
        - text: Accept every node.
          plugins: [{name: Maintenance, code: "const filter = () => true;"}]
      explain: |
        A filter is half of a plugin. The other half lists every event that could change its answer.
  - fix:
      title: Variant
      scenario: {plugins: *attentive}
      setup:
        - *create-web
        - note: Add an unrelated label.
          patch: {kind: Node, name: node-a, merge: {metadata: {labels: {team: shop}}}}
        - note: Remove the maintenance label.
          patch: {kind: Node, name: node-a, merge: {metadata: {labels: {maintenance: null}}}}
      text: |
        Now any label wakes the pod. In this story, `team=shop` was added during the maintenance,
        and cost `web` a wasted attempt. The History tab has it.

        Give the event a `hint(pod, before, after)`, which returns true to wake the pod.
      goals:
        - text: The unrelated label does not wake web
          at: 2
          expect: {pod: web, rejectedBy: Maintenance, woken: false}
          missed: When `team=shop` was added, `web` was woken, or your plugin had not rejected it.
        - text: web gets the node once the maintenance ends
          at: 3
          expect: {pod: web, woken: true, node: node-a}
          missed: *stranded
        - text: No other label would wake a pod either
          trial:
            after:
              - patch: {kind: Node, name: node-a, merge: {metadata: {labels: {maintenance: planned}}}}
              - *create-api
              - patch: {kind: Node, name: node-a, merge: {metadata: {labels: {rack: one}}}}
          expect: {pod: api, rejectedBy: Maintenance, woken: false}
          missed: During the next maintenance, a label such as `rack=one` would wake a pod for nothing.
      rule: Change only the plugin.
      allow: {plugins: true}
      hints:
        - "`before` and `after` are the node. Would your filter accept `after`?"
        - "Beside `actions`, add `hint: (pod, before, after) => !after.metadata.labels.maintenance`."
      solution:
        text: Wake the pod only for a node without the label.
        plugins:
          - name: Maintenance
            code: |
              function filter(pod, node) {
                if (node.metadata.labels.maintenance) return "under maintenance";
                return true;
              }

              const events = [
                {
                  resource: "Node",
                  actions: ["Add", "UpdateNodeLabel"],
                  hint: (pod, before, after) => !after.metadata.labels.maintenance,
                },
              ];
      traps:
        - text: Never wake it.
          plugins: *forgetful
      explain: |
        A hint that wakes a pod too often wastes an attempt. One that wakes it too rarely leaves it
        Pending for five minutes. If you are not sure, wake it.
