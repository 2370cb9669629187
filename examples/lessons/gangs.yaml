apiVersion: schedscope/v1
kind: Lesson
name: gangs
title: Do the pods of a job start together?
description: Four workers need each other, and only three fit.
scenario:
  kubernetes: "1.36"
  featureGates: {GenericWorkload: true, GangScheduling: true}
  cluster:
    - &node
      apiVersion: v1
      kind: Node
      metadata: {name: node-a}
      status:
        allocatable: {cpu: 8, memory: 32Gi, pods: 110, example.com/gpu: 1}
    - {<<: *node, metadata: {name: node-b}}
    - {<<: *node, metadata: {name: node-c}}
parts:
  - predict:
      text: |
        A training job has four workers, and each needs one GPU. The work can begin only when all
        four are running.

        The cluster has three GPUs.
      steps:
        - note: Create the Job train, with four workers.
          apply: &train
            apiVersion: batch/v1
            kind: Job
            metadata: {name: train}
            spec:
              parallelism: 4
              template:
                metadata: &worker {labels: {app: train}}
                spec: &worker-spec
                  restartPolicy: Never
                  containers:
                    - {name: main, image: train, resources: {limits: {example.com/gpu: 1}}}
      question: How many workers will get a node?
      choices:
        - {text: None, expect: {bound: true, count: 0}}
        - {text: Three, expect: {bound: true, count: 3}}
        - {text: All four, expect: {bound: true, count: 4}}
      explain: |
        The scheduler places one pod at a time. It does not know that these pods need each other.

        Three workers now hold every GPU and do no work, and nobody else can use those GPUs. Two
        such jobs can each take half of a cluster, and wait for each other forever.
  - fix:
      scenario: {}
      setup:
        - &create-members
          note: Create the Job train, whose workers name a PodGroup.
          apply:
            <<: *train
            spec:
              parallelism: 4
              template:
                metadata: *worker
                spec: {<<: *worker-spec, schedulingGroup: {podGroupName: train}}
          expect: {queue: Gated, count: 4}
      text: |
        Start again. Each worker now names the PodGroup `train`, and waits until that exists. This
        is an alpha feature in Kubernetes 1.36, and it is switched on here.

        A group's policy is `basic`, which takes what it can get, or `gang`, which has a `minCount`.
        Create the group so that the job takes all four GPUs or none.
      edit: &group
        apiVersion: scheduling.k8s.io/v1alpha2
        kind: PodGroup
        metadata: {name: train}
        spec:
          schedulingPolicy:
            basic: {}
      goals:
        - text: No worker holds a GPU while there are only three
          expect: {bound: true, count: 0}
          missed: Some workers got a node, and hold their GPUs while the others wait.
        - text: With a fourth GPU, all four would start
          trial:
            after: [{apply: {<<: *node, metadata: {name: node-d}}}]
          expect: {phase: Running, count: 4}
          missed: With a fourth GPU, the workers would still wait. They need their group, and it must not ask for more pods than the job has.
      rule: Change only the group's policy. Add no node.
      allow:
        objects:
          - {kind: PodGroup, name: train, change: [spec.schedulingPolicy]}
      hints:
        - "`minCount` is the smallest number of pods that is of any use."
        - "Replace `basic: {}` with `gang: {minCount: 4}`."
      solution:
        text: Make the group a gang of four.
        edit: {<<: *group, spec: {schedulingPolicy: {gang: {minCount: 4}}}}
      traps:
        - text: Count the GPUs, and not the workers.
          edit: {<<: *group, spec: {schedulingPolicy: {gang: {minCount: 3}}}}
        - text: Ask for more workers than there are.
          edit: {<<: *group, spec: {schedulingPolicy: {gang: {minCount: 5}}}}
      explain: |
        The scheduler tried the four pods together. Three found a node and the fourth did not, so it
        gave all three places back.

        The job still waits, but the GPUs are free for other pods. This is called gang scheduling.
  - predict:
      title: Variant
      scenario: {}
      setup: [*create-members]
      text: |
        Another job can work with as few as two of its four workers, so its gang has `minCount: 2`.
        There are still three GPUs.
      steps:
        - note: Create a gang with minCount 2.
          apply: {<<: *group, spec: {schedulingPolicy: {gang: {minCount: 2}}}}
          wait: 5s
      question: How many workers will get a node?
      choices:
        - {text: None, expect: {bound: true, count: 0}}
        - {text: Two, expect: {bound: true, count: 2}}
        - {text: Three, expect: {bound: true, count: 3}}
      explain: |
        `minCount` is a minimum, and not the size of the gang. Once it is reached, every member that
        fits gets its node.
