// Plain JavaScript, since the build reads it too.

/**
 * @typedef {object} Page
 * @property {string} name The file is `NAME.html`.
 * @property {string} [label] Its link in the header.
 * @property {string} title
 * @property {string} description For search engines, and for readers without JavaScript.
 * @property {() => Promise<{ default: () => HTMLElement }>} load Its module makes its element.
 * @property {boolean} [ownHeader] The element draws `<sched-header>` itself, around its controls.
 * @property {boolean} [needsHost] The classroom file leaves it out.
 */

/** @type {Page[]} In the header's order. The manual follows them. */
export const PAGES = [
  {
    name: "index",
    title: "The Kubernetes scheduler, in your browser",
    description: "Watch the Kubernetes scheduler place, reject and retry pods, and see why.",
    load: () => import("../front/page.ts"),
  },
  {
    name: "gallery",
    label: "Gallery",
    title: "Scheduling, in pictures",
    description: "A live figure for each idea in Kubernetes scheduling, with its snippet and SVG.",
    load: () => import("../gallery/page.ts"),
  },
  {
    name: "playground",
    label: "Playground",
    title: "Playground",
    description: "Create nodes and pods, or paste manifests, and follow each scheduling decision.",
    load: () => import("../playground/page.ts"),
    ownHeader: true,
  },
  {
    name: "lessons",
    label: "Lessons",
    title: "Lessons",
    description: "Predict what the Kubernetes scheduler will do, watch it, and fix the cluster.",
    load: () => import("../lessons/page.ts"),
  },
  {
    name: "teach",
    title: "Teach a class",
    description: "Set a course of lessons on Kubernetes scheduling, and mark your students' work.",
    load: () => import("../teach/page.ts"),
  },
  {
    name: "exam",
    title: "Practice exam",
    description:
      "Timed Kubernetes scheduling tasks in the style of the CKA and CKAD, in a terminal.",
    load: () => import("../exam/page.ts"),
  },
  {
    name: "why-pending",
    label: "Why Pending?",
    title: "Why is my pod Pending?",
    description: "Paste a dump of your cluster, and see every blocker and fixes that are proved.",
    load: () => import("../why/page.ts"),
  },
  {
    name: "embed",
    label: "Embed",
    title: "Embed a live scheduler",
    description: "Make the snippet that puts a live Kubernetes scheduler in a documentation page.",
    load: () => import("../builder/page.ts"),
    needsHost: true,
  },
];

/** The page of the manual that has a layout of its own, and comes first in the header. */
export const ESSAY = {
  name: "docs/how-it-works",
  label: "How it works",
  description: "From one pod and two nodes to preemption and autoscaling, with live figures.",
};

/** The Workers that `startWorker` knows, and their scripts under `web/src`. */
export const WORKERS = {
  dump: "apps/why/dump-worker.ts",
  engine: "engine/engine-worker.ts",
  reader: "model/reading/reader-worker.ts",
};
