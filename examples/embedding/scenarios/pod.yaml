apiVersion: v1
kind: Pod
metadata:
  name: train
spec:
  containers:
    - name: main
      image: train
      resources:
        requests: {cpu: 3, memory: 2Gi}
