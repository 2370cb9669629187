// The figures of the gallery. Each shows one idea at rest, and has a control that changes the outcome.
import antiAffinity from "../../../../examples/gallery/anti-affinity.yaml";
import binPacking from "../../../../examples/gallery/bin-packing.yaml";
import budget from "../../../../examples/gallery/budget.yaml";
import declaredFeatures from "../../../../examples/gallery/declared-features.yaml";
import deviceBinding from "../../../../examples/gallery/device-binding.yaml";
import deviceCapacity from "../../../../examples/gallery/device-capacity.yaml";
import devicePartitions from "../../../../examples/gallery/device-partitions.yaml";
import deviceResources from "../../../../examples/gallery/device-resources.yaml";
import deviceTaints from "../../../../examples/gallery/device-taints.yaml";
import devices from "../../../../examples/gallery/devices.yaml";
import filterAndScore from "../../../../examples/gallery/filter-and-score.yaml";
import framework from "../../../../examples/gallery/framework.yaml";
import gang from "../../../../examples/gallery/gang.yaml";
import gangPreemption from "../../../../examples/gallery/gang-preemption.yaml";
import gangRacks from "../../../../examples/gallery/gang-racks.yaml";
import hostPorts from "../../../../examples/gallery/host-ports.yaml";
import initContainers from "../../../../examples/gallery/init-containers.yaml";
import nodeAffinity from "../../../../examples/gallery/node-affinity.yaml";
import nodeSelector from "../../../../examples/gallery/node-selector.yaml";
import numericTolerations from "../../../../examples/gallery/numeric-tolerations.yaml";
import overhead from "../../../../examples/gallery/overhead.yaml";
import permit from "../../../../examples/gallery/permit.yaml";
import podAffinity from "../../../../examples/gallery/pod-affinity.yaml";
import podGroup from "../../../../examples/gallery/pod-group.yaml";
import preemption from "../../../../examples/gallery/preemption.yaml";
import preferredAffinity from "../../../../examples/gallery/preferred-affinity.yaml";
import queue from "../../../../examples/gallery/queue.yaml";
import requests from "../../../../examples/gallery/requests.yaml";
import rollout from "../../../../examples/gallery/rollout.yaml";
import sampling from "../../../../examples/gallery/sampling.yaml";
import spread from "../../../../examples/gallery/spread.yaml";
import spreadDomains from "../../../../examples/gallery/spread-domains.yaml";
import spreadTwoKeys from "../../../../examples/gallery/spread-two-keys.yaml";
import taints from "../../../../examples/gallery/taints.yaml";
import tolerationSeconds from "../../../../examples/gallery/toleration-seconds.yaml";
import volumeWaits from "../../../../examples/gallery/volume-waits.yaml";
import volumeZone from "../../../../examples/gallery/volume-zone.yaml";
import gates from "../../../../examples/gates.yaml";

export interface ExampleFile {
  text: string;
  /** The step that shows its idea best. */
  still: number;
}

export const stillAt = (still: number, text: string): ExampleFile => ({ text, still });

/** By the name of the file. */
export const FIGURES = {
  "anti-affinity": stillAt(0, antiAffinity),
  "bin-packing": stillAt(0, binPacking),
  budget: stillAt(2, budget),
  "declared-features": stillAt(0, declaredFeatures),
  "device-binding": stillAt(1, deviceBinding),
  "device-capacity": stillAt(0, deviceCapacity),
  "device-partitions": stillAt(0, devicePartitions),
  "device-resources": stillAt(0, deviceResources),
  "device-taints": stillAt(0, deviceTaints),
  devices: stillAt(0, devices),
  "filter-and-score": stillAt(0, filterAndScore),
  framework: stillAt(0, framework),
  gang: stillAt(0, gang),
  "gang-preemption": stillAt(0, gangPreemption),
  "gang-racks": stillAt(0, gangRacks),
  gates: stillAt(0, gates),
  "host-ports": stillAt(0, hostPorts),
  "init-containers": stillAt(0, initContainers),
  "node-affinity": stillAt(0, nodeAffinity),
  "node-selector": stillAt(0, nodeSelector),
  "numeric-tolerations": stillAt(0, numericTolerations),
  overhead: stillAt(0, overhead),
  permit: stillAt(0, permit),
  "pod-affinity": stillAt(0, podAffinity),
  "pod-group": stillAt(0, podGroup),
  preemption: stillAt(0, preemption),
  "preferred-affinity": stillAt(0, preferredAffinity),
  queue: stillAt(1, queue),
  requests: stillAt(0, requests),
  rollout: stillAt(1, rollout),
  sampling: stillAt(0, sampling),
  spread: stillAt(0, spread),
  "spread-domains": stillAt(0, spreadDomains),
  "spread-two-keys": stillAt(0, spreadTwoKeys),
  taints: stillAt(0, taints),
  "toleration-seconds": stillAt(1, tolerationSeconds),
  "volume-waits": stillAt(0, volumeWaits),
  "volume-zone": stillAt(0, volumeZone),
};

export type FigureName = keyof typeof FIGURES;
