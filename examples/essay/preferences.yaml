apiVersion: schedscope/v1
kind: Scenario
title: A preference adds points
kubernetes: "1.36"
figure: {layers: [selectors, scores]}
cluster:
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: node-a, labels: {disk: ssd, zone: east}}
        status: {allocatable: {cpu: 4, pods: 110}}
      - metadata: {name: node-b, labels: {disk: hdd, zone: west}}
        status: {allocatable: {cpu: 8, pods: 110}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: db}
        spec:
          nodeName: node-b
          containers: [{name: app, image: db, resources: {requests: {cpu: 4}}}]
      - metadata: {name: files}
        spec:
          nodeName: node-a
          containers: [{name: app, image: files, resources: {requests: {cpu: 1}}}]
      - metadata: {name: shop-1}
        spec:
          affinity:
            nodeAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  preference: {matchExpressions: [{key: zone, operator: In, values: [west]}]}
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: shop-1, node: node-b}
controls:
  - label: shop-1 prefers
    bind:
      kind: Pod
      name: shop-1
      path: spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].preference.matchExpressions[0].values[0]
    choice: [west, east, north]
