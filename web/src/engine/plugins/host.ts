import { newRunner } from "#plugins/runner";
import { type Catalogue, sentence } from "../../base/reason.ts";
import { hintOf, optionalText, scoreOf, statusOf } from "./answers.ts";
import { describeThrow, evaluate } from "./evaluate.ts";
import { CodeFault, reason } from "./fault.ts";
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
  { longestCall = LONGEST_CALL, catalogue }: { longestCall?: number; catalogue?: Catalogue } = {},
): PluginHost {
  const firstThrows = new Map<string, Thrown>();
  return {
    start(code) {
      firstThrows.delete(code);
      return new JavaScriptPlugin(code, mayRun, longestCall, (error) => {
        const thrown = describeThrow(error, catalogue);
        if (!firstThrows.has(code)) firstThrows.set(code, thrown);
        return thrown;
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
  readonly #onThrow: (error: unknown) => Thrown;
  #now = 0;

  constructor(
    code: string,
    mayRun: (code: string) => boolean,
    longestCall: number,
    onThrow: (error: unknown) => Thrown,
  ) {
    this.#onThrow = onThrow;
    this.#code = code;
    this.#longestCall = longestCall;
    this.#description = this.#timed(undefined, () => {
      if (!mayRun(code)) throw new CodeFault(reason("PluginCode.NoConsent"));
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

  /** With no `point`, it is the top level of the code that runs. */
  #timed(point: string | undefined, work: () => Description | Reply): string {
    const reply = this.#runner.withinTime(() => this.#asJson(work), this.#longestCall);
    if (reply !== undefined) return reply;
    const seconds = this.#longestCall / 1000;
    throw new EndlessLoop(
      this.#code,
      point
        ? reason("PluginCode.RuleLoops", { point, seconds })
        : reason("PluginCode.TopLevelLoops", { seconds }),
    );
  }

  #asJson(work: () => Description | Reply): string {
    try {
      return JSON.stringify(work());
    } catch (error) {
      return JSON.stringify({ error: this.#onThrow(error).message });
    }
  }

  #start(code: string): Description {
    const { events, ...declared } = evaluate(code, () => this.#now, this.#runner);
    for (const point of POINTS) this.#rules[point] = asRule(point, declared[point]);
    const points = POINTS.filter((point) => this.#rules[point]);
    if (points.length === 0) {
      throw new CodeFault(reason("PluginCode.NoRule"));
    }
    if (events === undefined) return { points };
    if (!Array.isArray(events)) throw new CodeFault(reason("PluginCode.EventsNotAnArray"));
    return { points, events: events.map((event, index) => this.#subscribe(event, index)) };
  }

  #subscribe(event: unknown, index: number) {
    const { resource, actions, when, hint, ...rest } = Object(event) as Record<string, unknown>;
    if (typeof event !== "object" || Object.keys(rest).length > 0) {
      throw new CodeFault(reason("PluginCode.BadEvent", { index }));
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
  throw new CodeFault(reason("PluginCode.NotAFunction", { name }));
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
      void requests.push({
        do: "reject",
        pod,
        message: optionalText(why) ?? sentence(reason("PluginCode.RejectedAtPermit")),
      }),
  });
}
