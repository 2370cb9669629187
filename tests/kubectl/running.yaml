# What the session with controllers starts from. Pods stop at once, to keep the recording short.
apiVersion: v1
kind: Node
metadata: { name: a }
status:
  capacity: { cpu: "4", memory: 16Gi, pods: "110" }
  conditions: [{ type: Ready, status: "True" }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api, labels: { app: api } }
spec:
  replicas: 2
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec: { terminationGracePeriodSeconds: 0, containers: [{ name: main, image: "api:1" }] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec:
  replicas: 2
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec: { terminationGracePeriodSeconds: 0, containers: [{ name: main, image: "postgres:16" }] }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: logs }
spec:
  selector: { matchLabels: { app: logs } }
  template:
    metadata: { labels: { app: logs } }
    spec: { terminationGracePeriodSeconds: 0, containers: [{ name: main, image: "shipper:1" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: web, labels: { app: web } }
spec: { terminationGracePeriodSeconds: 0, containers: [{ name: main, image: nginx }] }
---
apiVersion: v1
kind: Pod
metadata: { name: big, labels: { app: big } }
spec: { containers: [{ name: main, image: trainer, resources: { requests: { cpu: "40" } } }] }
