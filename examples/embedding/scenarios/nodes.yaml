# Set-up that the pages read, and do not show.
apiVersion: v1
kind: Node
metadata: {name: small}
status:
  allocatable: {cpu: 2, memory: 4Gi, pods: 110}
---
apiVersion: v1
kind: Node
metadata: {name: large}
status:
  allocatable: {cpu: 8, memory: 32Gi, pods: 110}
