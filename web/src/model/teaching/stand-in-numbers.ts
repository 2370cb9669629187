// A private value of a lesson has another stand-in in each browser. So a hand-in gives each such
// stand-in its position in the task instead, and marking puts in its own. Otherwise a manifest that
// the student applied unchanged would differ from the teacher's, and could start a rollout.
import { keepListed } from "../../input/privacy/filter-work.ts";
import { changed, type Changes, type Exercise, type Fix } from "../lessons/lesson.ts";

const NUMBER = /(?<=\(removed[a-z ]* |schedscope\.dev\/removed-)\d+/g;

type FixExercise = Exercise & { fix: Fix };

export function withPositions(work: Changes, exercise: FixExercise): Changes {
  const numbers = numbersIn(exercise);
  return renumbered(work, (number) => String(numbers.indexOf(number) + 1 || number));
}

export function withOwnNumbers(work: Changes, exercise: FixExercise): Changes {
  const numbers = numbersIn(exercise);
  return renumbered(work, (position) => numbers[Number(position) - 1] ?? position);
}

function numbersIn({ start, fix }: FixExercise): string[] {
  const steps = [fix, fix.solution].flatMap(({ edit }) => (edit ? { apply: edit } : []));
  const whole = changed(start, { steps: [...steps, ...(fix.solution.steps ?? [])] });
  return [...new Set(JSON.stringify(keepListed([whole]).clean).match(NUMBER))];
}

function renumbered(work: Changes, change: (number: string) => string): Changes {
  if (!work.steps) return work;
  const steps = JSON.parse(JSON.stringify(work.steps).replace(NUMBER, change)) as Changes["steps"];
  return { ...work, steps };
}
