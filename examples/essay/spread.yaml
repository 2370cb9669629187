apiVersion: schedscope/v1
kind: Scenario
title: Copies of a pod can keep apart
kubernetes: "1.36"
figure: {layers: [spread]}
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
      - metadata: {name: shop-1, labels: {app: shop}}
        spec:
          nodeName: node-b
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
      - metadata: {name: shop-2, labels: {app: shop}}
        spec:
          nodeName: node-b
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
      - metadata: {name: shop-3, labels: {app: shop}}
        spec:
          affinity:
            nodeAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  preference: {matchExpressions: [{key: zone, operator: In, values: [west]}]}
          topologySpreadConstraints:
            - topologyKey: zone
              maxSkew: 1
              whenUnsatisfiable: DoNotSchedule
              labelSelector: {matchLabels: {app: shop}}
          containers: [{name: app, image: shop, resources: {requests: {cpu: 1}}}]
clusterExpect: {pod: shop-3, node: node-a}
controls:
  - label: maxSkew
    bind: {kind: Pod, name: shop-3, path: "spec.topologySpreadConstraints[0].maxSkew"}
    slider: {min: 1, max: 3}
