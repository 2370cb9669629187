import { newRunner } from "#plugins/runner";
import { hintOf, optionalText, scoreOf, statusOf } from "./answers.ts";
import { describeThrow, evaluate } from "./evaluate.ts";
import { EndlessLoop } from "./messages.ts";
import type { Description, HostedCode, PluginHost, PodRequest, PodSummary } from "./messages.ts";
import type { Question, Reply, Shown, Thrown } from "./messages.ts";

const POINTS = ["filter", "score", "permit"] as const;
/** Real milliseconds for one call from the engine, where code can be interrupted. */
const LONGEST_CALL = 5000;

type Rule = (...given: unknown[]) => unknown;

/** Runs plugins on this thread, with all of its rights. `mayRun` is asked about each one's text. */
export function javaScriptHost(
  mayRun: (code: string) => boolean,
  longestCall = LONGEST_CALL,
): PluginHost {
  const firstThrows = new Map<string, Thrown>();
  return {
    start(code) {
      firstThrows.delete(code);
      return new JavaScriptPlugin(code, mayRun, longestCall, (thrown) => {
        if (!firstThrows.has(code)) firstThrows.set(code, thrown);
      });
    },
    firstThrow: (code) => firstThrows.get(code),
  };
}

class JavaScriptPlugin implements HostedCode {
  readonly #rules: Partial<Record<(typeof POINTS)[number], Rule>> = {};
  readonly #hints: (Rule | undefined)[] = [];
  readonly #description: string;
  readonly #runner = newRunner();
  readonly #code: string;
  readonly #longestCall: number;
  readonly #onThrow: (thrown: Thrown) => void;
  #now = 0;

  constructor(
    code: string,
    mayRun: (code: string) => boolean,
    longestCall: number,
    onThrow: (thrown: Thrown) => void,
  ) {
    this.#onThrow = onThrow;
    this.#code = code;
    this.#longestCall = longestCall;
    this.#description = this.#timed("top level", () => {
      if (!mayRun(code)) throw new Error("nobody has agreed to run this code");
      return this.#start(code);
    });
  }

  describe(): string {
    return this.#description;
  }

  answer(text: string): string {
    const frozen = (_: string, value: unknown) => Object.freeze(value);
    const question = JSON.parse(text, frozen) as Question;
    return this.#timed(question.point, () => this.#reply(question));
  }

  #timed(part: string, work: () => Description | Reply): string {
    const reply = this.#runner.withinTime(() => this.#asJson(work), this.#longestCall);
    if (reply !== undefined) return reply;
    const fault = `its ${part} was stopped after ${this.#longestCall / 1000} s`;
    throw new EndlessLoop(this.#code, `${fault}; look for a loop that never ends`);
  }

  #asJson(work: () => Description | Reply): string {
    try {
      return JSON.stringify(work());
    } catch (error) {
      const thrown = describeThrow(error);
      this.#onThrow(thrown);
      return JSON.stringify({ error: thrown.message });
    }
  }

  #start(code: string): Description {
    const { events, ...declared } = evaluate(code, () => this.#now, this.#runner);
    for (const point of POINTS) this.#rules[point] = asRule(point, declared[point]);
    const points = POINTS.filter((point) => this.#rules[point]);
    if (points.length === 0) {
      throw new Error("the code declares no rule; add a function named filter, score or permit");
    }
    if (events === undefined) return { points };
    if (!Array.isArray(events)) throw new Error("events must be an array of {resource, actions}");
    return { points, events: events.map((event, index) => this.#subscribe(event, index)) };
  }

  #subscribe(event: unknown, index: number) {
    const { resource, actions, when, hint, ...rest } = Object(event) as Record<string, unknown>;
    if (typeof event !== "object" || Object.keys(rest).length > 0) {
      throw new Error(
        `events[${index}] must be an object with only resource, actions, hint and when`,
      );
    }
    this.#hints[index] = asRule(`events[${index}].hint`, hint);
    return { resource, actions, when, hinted: hint !== undefined };
  }

  #reply(question: Question): Reply {
    const { filter, score } = this.#rules;
    const pod = show(question.pod);
    this.#now = question.now;
    switch (question.point) {
      case "filter":
        return statusOf("filter", filter?.(pod, show(question.node)));
      case "score":
        return { score: scoreOf(score?.(pod, show(question.node))) };
      case "permit": {
        const requests: PodRequest[] = [];
        const others = question.others.map((other) => withRequests(other, requests));
        const answer = this.#rules.permit?.(pod, show(question.node), others);
        return { ...statusOf("permit", answer), requests };
      }
      case "hint": {
        const { event, before, after } = question;
        return hintOf(this.#hints[event]?.(pod, before && show(before), after && show(after)));
      }
    }
  }
}

function asRule(name: string, value: unknown): Rule | undefined {
  if (value === undefined || typeof value === "function") return value as Rule | undefined;
  throw new Error(`${name} must be a function`);
}

/** Labels and annotations are always there, which spares every rule a check. */
function show({ manifest, ...computed }: Shown): object {
  const none = Object.freeze({});
  const metadata = { labels: none, annotations: none, ...(manifest.metadata as object) };
  return Object.freeze({ ...manifest, metadata: Object.freeze(metadata), ...computed });
}

function withRequests(other: PodSummary, requests: PodRequest[]): object {
  const pod = `${other.metadata.namespace}/${other.metadata.name}`;
  return Object.freeze({
    ...other,
    allow: () => void requests.push({ do: "allow", pod }),
    activate: () => void requests.push({ do: "activate", pod }),
    reject: (why: unknown) =>
      void requests.push({ do: "reject", pod, message: optionalText(why) ?? "rejected at Permit" }),
  });
}
