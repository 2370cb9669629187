import type { Manifest } from "../../../engine/scenario.ts";
import { apply, kubectl, patchTemplate, showLabels, showPods, showWarnings } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { mayChange, object, ONLY_CREATE, onlyPlacementOf, replicasRun } from "../goals.ts";
import { type App, drawApps, drawTaints, drawWorkers, drawZones, ZONE } from "../names.ts";
import { clusterOf, deployment, namespaced, type PodShape, requirement } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const volumes: Topic = {
  title: "Volumes and zones",
  lesson: "volumes",
  reference: "concepts/storage/storage-classes",
  variants: {
    wrongZone: (draw) => followTheDisk(draw, false),
    wrongZoneAndTaint: (draw) => followTheDisk(draw, true),
    waitForThePod,
  },
};

const DRIVER = "disk.example.com";

function followTheDisk(draw: Draw, isTainted: boolean): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 3);
  const zones = drawZones(draw);
  const taints = drawTaints(draw).slice(0, isTainted ? 1 : 0);
  const volumeName = `disk-${draw.between(100, 999)}`;
  const nodeSelectorTerms = [{ matchExpressions: [requirement(ZONE, "In", zones[0])] }];
  const volume = {
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name: volumeName },
    spec: {
      capacity: { storage: "10Gi" },
      accessModes: ["ReadWriteOnce"],
      storageClassName: "zonal",
      csi: { driver: DRIVER, volumeHandle: volumeName },
      nodeAffinity: { required: { nodeSelectorTerms } },
    },
  };
  const tolerating = isTainted && { tolerations: taints };
  const moveTo = (zone: string | null) =>
    patchTemplate(app, { nodeSelector: { [ZONE]: zone }, ...tolerating });
  return {
    text: say`The Deployment ${app.name} in the namespace ${app.namespace} keeps its data in the claim
      ${"data"}. Its pod is Pending.

      Get it running with that data.`,
    cluster: [
      ...clusterOf(app, {
        [workers[0]]: { labels: { [ZONE]: zones[0] }, taints },
        [workers[1]]: { labels: { [ZONE]: zones[1] } },
        [workers[2]]: { labels: { [ZONE]: zones[2] } },
      }),
      volume,
      claim(app, "zonal", "10Gi"),
    ],
    setup: [{ apply: deployment(app, 1, usingClaim(zones[1])) }],
    goals: [
      {
        ...replicasRun(6, app, 1, [workers[0]]),
        text: say`Its pod runs on ${workers[0]}, in the disk's zone`,
      },
    ],
    ...onlyPlacementOf(app),
    solution: [
      showWarnings(app),
      `kubectl get pv ${volumeName} -o yaml | grep -A8 nodeAffinity`,
      showLabels(ZONE),
      moveTo(zones[0]),
      showPods(app),
    ],
    explain:
      say`The disk is in ${zones[0]}, and the pod selected ${zones[1]}. A zonal disk cannot move, so the
      pod must.` + (isTainted ? " That zone's only node also has a taint." : ""),
    alternatives: [[moveTo(null)]],
    traps: {
      "Do without the volume": [patchTemplate(app, { volumes: null })],
      "Give a node the disk's zone label": [
        `kubectl label node ${workers[2]} ${ZONE}=${zones[0]} --overwrite`,
        moveTo(null),
      ],
    },
  };
}

function waitForThePod(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 3);
  const zones = drawZones(draw);
  const name = draw.pick(["zonal-ssd", "late-binding", "regional-fast"]);
  const size = `${draw.between(2, 20)}Gi`;
  const storageClass = (volumeBindingMode: string) =>
    apply({
      apiVersion: "storage.k8s.io/v1",
      kind: "StorageClass",
      metadata: { name },
      provisioner: DRIVER,
      volumeBindingMode,
    });
  const createClaim = apply(claim(app, name, size));
  return {
    text: say`The Deployment ${app.name} in the namespace ${app.namespace} waits for a claim ${"data"}.

      Create a StorageClass ${name} with the provisioner ${DRIVER}. It must make each disk in the zone
      where the pod is scheduled. Then create the claim in that class, with ${size} and ${"ReadWriteOnce"}.`,
    cluster: [
      ...clusterOf(
        app,
        Object.fromEntries(workers.map((worker, i) => [worker, { labels: { [ZONE]: zones[i] } }])),
      ),
      deployment(app, 1, usingClaim(zones[0])),
    ],
    goals: [
      {
        points: 3,
        text: say`${name} has that provisioner, and waits for the pod`,
        expect: object(
          "StorageClass",
          { name },
          { provisioner: DRIVER, volumeBindingMode: "WaitForFirstConsumer" },
        ),
      },
      {
        points: 2,
        text: say`The claim has that class, ${size} and ${"ReadWriteOnce"}`,
        expect: object(
          "PersistentVolumeClaim",
          { ...app, name: "data" },
          {
            "spec.storageClassName": name,
            "spec.resources.requests.storage": size,
            "spec.accessModes": { equals: ["ReadWriteOnce"] },
          },
        ),
      },
      { ...replicasRun(2, app, 1), text: say`The pod of ${app.name} is running` },
    ],
    ...ONLY_CREATE,
    allow: mayChange(app, []),
    solution: [storageClass("WaitForFirstConsumer"), createClaim, kubectl(app, "get pvc,pods")],
    explain: say`With ${"Immediate"}, the default, the disk is made in any zone before the pod is looked
      at. With ${"WaitForFirstConsumer"} the scheduler picks the node first.`,
    alternatives: [[createClaim, storageClass("WaitForFirstConsumer")]],
    traps: {
      "Keep the default binding mode": [storageClass("Immediate"), createClaim],
      "Do without the volume": [patchTemplate(app, { volumes: null })],
    },
  };
}

function claim({ namespace }: App, storageClassName: string, storage: string): Manifest {
  const spec = {
    storageClassName,
    accessModes: ["ReadWriteOnce"],
    resources: { requests: { storage } },
  };
  return namespaced("v1", "PersistentVolumeClaim", { name: "data", namespace }, spec);
}

function usingClaim(zone: string): PodShape {
  return {
    nodeSelector: { [ZONE]: zone },
    volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }],
  };
}
