apiVersion: schedscope/v1
kind: Lesson
name: bin-packing
title: Is MostAllocated enough to pack pods?
description: Bin packing is switched on, and every node is still in use.
scenario:
  kubernetes: "1.36"
  figure: {layers: [resources, scores]}
  scheduler:
    profiles:
      - pluginConfig: &packing
          - {name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated}}}
  cluster:
    - &node
      apiVersion: v1
      kind: Node
      metadata: {name: node-a, labels: {kubernetes.io/hostname: node-a}}
      status:
        allocatable: {cpu: 4, memory: 8Gi, pods: 110}
    - {<<: *node, metadata: {name: node-b, labels: {kubernetes.io/hostname: node-b}}}
    - {<<: *node, metadata: {name: node-c, labels: {kubernetes.io/hostname: node-c}}}
parts:
  - predict:
      text: |
        You pay for each node, so you want to fill one before you use the next. You have set the
        scoring strategy to `MostAllocated`, which prefers the fullest node.

        A Deployment makes three workers. They have no rules of their own, and all three would fit
        on one node.
      steps:
        - note: Create a Deployment with three workers.
          apply: &workers
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: worker}
            spec:
              replicas: 3
              selector: {matchLabels: {app: worker}}
              template:
                metadata: {labels: {app: worker}}
                spec:
                  containers: &containers
                    - {name: main, image: worker, resources: {requests: {cpu: 1, memory: 2Gi}}}
      question: How many nodes will the workers use?
      choices:
        - {text: One, expect: {node: node-a, count: 3}}
        - {text: Two, expect: {node: node-a, count: 2}}
        - {text: Three, expect: [{node: node-a, count: 1}, {node: node-b, count: 1}, {node: node-c, count: 1}]}
      explain: |
        The strategy changes the score of one plugin, NodeResourcesFit. The other plugins still add
        theirs.

        PodTopologySpread spreads the replicas of a Deployment by default, even if they do not ask
        for it. It has weight 2 and NodeResourcesFit has weight 1, so spreading won.
  - fix:
      text: |
        Make packing win. Change the profile under Tools, Profile, below the figure. The workers
        will then arrive again.

        Other teams have pods with a spread constraint of their own, and those must keep working.
      goals:
        - text: The three workers share a node
          expect: {node: node-a, phase: Running, count: 3}
        - text: New pods would go to the fullest node that has room
          trial:
            after:
              - delete: {kind: Deployment, name: worker}
              - apply:
                  apiVersion: v1
                  kind: Pod
                  metadata: {name: db}
                  spec: {nodeName: node-c, containers: *containers}
              - apply: *workers
          expect: {node: node-c, phase: Running, count: 4}
          missed: If node-c already had a pod, the workers would not all join it.
        - text: A pod that requires spreading would still get it
          trial:
            after:
              - delete: {kind: Deployment, name: worker}
              - apply:
                  <<: *workers
                  metadata: {name: web}
                  spec:
                    replicas: 3
                    selector: &web {matchLabels: {app: web}}
                    template:
                      metadata: {labels: {app: web}}
                      spec:
                        topologySpreadConstraints:
                          - maxSkew: 1
                            topologyKey: kubernetes.io/hostname
                            whenUnsatisfiable: DoNotSchedule
                            labelSelector: *web
                        containers: *containers
          expect: {selector: *web, node: node-a, count: 1}
          missed: PodTopologySpread is a filter too. Without it, every pod's spread constraints are ignored.
      rule: Change only the scheduler's profile.
      allow: {scheduler: true}
      hints:
        - Each plugin's score is multiplied by its weight. Compare the two plugins in the figure.
        - Raise the weight of NodeResourcesFit to 5.
      solution:
        text: Give NodeResourcesFit the weight 5.
        scheduler:
          profiles:
            - plugins: {multiPoint: {enabled: [{name: NodeResourcesFit, weight: 5}]}}
              pluginConfig: *packing
      traps:
        - text: Switch off PodTopologySpread.
          scheduler:
            profiles:
              - plugins: {multiPoint: {disabled: [{name: PodTopologySpread}]}}
                pluginConfig: *packing
        - text: Switch off all scoring, and let the tie-break pack.
          scheduler: {profiles: [{plugins: {score: {disabled: [{name: "*"}]}}}]}
      explain: |
        Packing now counts for more than the default spreading, and two nodes are empty. An
        autoscaler could remove them.

        A required constraint is a filter, so no weight can overrule it.
  - predict:
      title: Variant
      scenario:
        cluster:
          - &gpu-node
            <<: *node
            metadata: {name: node-a}
            status:
              allocatable: {cpu: 8, memory: 16Gi, pods: 110, example.com/gpu: 4}
          - {<<: *gpu-node, metadata: {name: node-b}}
          - apiVersion: v1
            kind: Pod
            metadata: {name: train, labels: {app: train}}
            spec:
              nodeName: node-a
              containers:
                - name: main
                  image: train
                  resources: {requests: {cpu: 1, memory: 2Gi}, limits: {example.com/gpu: 3}}
          - apiVersion: v1
            kind: Pod
            metadata: {name: db, labels: {app: db}}
            spec:
              nodeName: node-b
              containers: [{name: main, image: db, resources: {requests: {cpu: 4, memory: 8Gi}}}]
      text: |
        These nodes have four GPUs each, and the strategy is still `MostAllocated`. `train` uses
        three GPUs on node-a. All four on node-b are free.

        First comes `chat`, which needs one GPU. Then comes `large`, which needs four.
      steps:
        - note: Create chat, which needs one GPU.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: chat, labels: {app: chat}}
            spec:
              containers:
                - name: main
                  image: chat
                  resources: {requests: {cpu: 1, memory: 2Gi}, limits: {example.com/gpu: 1}}
          expect: {pod: chat, node: node-b}
        - note: Create large, which needs four GPUs.
          apply:
            apiVersion: v1
            kind: Pod
            metadata: {name: large, labels: {app: large}}
            spec:
              containers: [{name: main, image: large, resources: {limits: {example.com/gpu: 4}}}]
          expect: {pod: large, message: 2 Insufficient example.com/gpu}
      question: Where will chat go?
      pod: chat
      explain: |
        By default the strategy looks only at cpu and memory, and by those node-b is fuller. So no
        node had four free GPUs left for `large`.

        To pack GPUs, add them to `scoringStrategy.resources`, with a high weight.
