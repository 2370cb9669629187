export const node = (name, { cpu = 4, kubelet, ...fields } = {}) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: {
    allocatable: { cpu, memory: "8Gi", pods: 110 },
    ...(kubelet && { nodeInfo: { kubeletVersion: kubelet } }),
  },
  ...fields,
});

export const pod = (name, { cpu = 1, memory, metadata, container, ...spec } = {}) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name, ...metadata },
  spec: {
    containers: [
      { name: "app", image: "app", resources: { requests: { cpu, memory } }, ...container },
    ],
    ...spec,
  },
});

export const scenario = (fields) => ({ apiVersion: "schedscope/v1", kind: "Scenario", ...fields });
