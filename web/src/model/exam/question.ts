// A task of the exam as its topic writes it. `examiner.ts` makes a lesson's `fix` part of it.
import type { Manifest, Step } from "../../engine/scenario.ts";
import type { Allowance, Goal } from "../lessons/lesson.ts";
import type { Draw } from "./draw.ts";

export interface Topic {
  title: string;
  /** The name of the lesson that teaches it. */
  lesson: string;
  /** The page to look things up in, below kubernetes.io/docs. */
  reference: string;
  /** Each is another problem, whose names, sizes and layout are drawn too. */
  variants: Record<string, (draw: Draw) => Question>;
}

export interface Question {
  text: string;
  cluster: Manifest[];
  setup?: Step[];
  /** What the student finds in the terminal, by path. */
  files?: Record<string, string>;
  goals: ScoredGoal[];
  answer?: Answer;
  rule: string;
  allow: Allowance[];
  /** Commands, as are the other answers. */
  solution: string[];
  explain: string;
  alternatives: string[][];
  /** Wrong answers, by what they do. */
  traps: Record<string, string[]>;
}

/** A goal without points holds from the start, and the task scores nothing once it does not. */
export interface ScoredGoal extends Goal {
  points: number;
}

/** A file that the student must write. Only its words count, and not the space between them. */
export interface Answer {
  path: string;
  words: string[];
  inOrder?: true;
  points: number;
}

export function pointsOf({ goals, answer }: Question): number {
  return goals.reduce((sum, { points }) => sum + points, answer?.points ?? 0);
}

/** Prose in which each inserted string is marked as code. */
export function say(words: TemplateStringsArray, ...values: (string | number)[]): string {
  const marked = values.map((value) => (typeof value === "string" ? `\`${value}\`` : value));
  return String.raw({ raw: words }, ...marked).replace(/\n +/g, "\n");
}
