#include "sim/expectation.h"

#include <nlohmann/json.hpp>

#include "apiserver/kinds.h"
#include "base/sort.h"
#include "manifest/resource_lists.h"
#include "manifest/selectors.h"
#include "sim/world.h"

namespace schedscope {
namespace {

using Fact = Expectation::Fact;
using Words = std::vector<std::string>;

// In the order of Fact, up to the one that is named by its resource.
constexpr std::array<std::string_view, 11> kFactNames{
    "node",    "nominatedNode", "queue", "phase",       "message", "rejectedBy",
    "wokenBy", "woken",         "bound", "terminating", "attempts"};

std::string truth(bool flag) { return flag ? "true" : "false"; }

Expectation::Range decode_range(const Field& field) {
  if (!field.json().is_object()) return {field.int32(0, 0), field.int32(0, 0)};
  field.only("min max");
  if (!field["min"] && !field["max"]) field.fail("Expect.NeedsNumber");
  const std::int32_t least = field["min"].int32(0, 0);
  return {least, field["max"].int32(INT32_MAX, least)};
}

std::vector<Field> one_or_list(const Field& field) {
  if (!field || field.json().is_array()) return field.items();
  return {field};
}

Expectation::Check decode_check(Fact fact, const Field& field) {
  if (fact == Fact::Attempts) return {fact, {}, decode_range(field)};
  if (fact >= Fact::Woken) return {fact, {truth(field.flag())}};
  Words words;
  for (const Field& word : one_or_list(field)) {
    if (fact == Fact::Queue) word.choice({"Active", "Backoff", "Unschedulable", "Gated"});
    if (fact == Fact::Phase) word.choice({"Pending", "Running", "Succeeded", "Failed", "Unknown"});
    words.emplace_back(word.required().text());
  }
  if (words.empty()) field.fail("Expect.EmptyList");
  if (fact == Fact::RejectedBy) sort_stably(words);
  return {fact, std::move(words)};
}

Expectation::Check decode_request_check(std::string_view resource, const Field& field) {
  Expectation::Check check{.fact = Fact::Requests, .resource = Symbol(resource)};
  if (!field.required().json().is_object()) {
    check.least = check.most = field.quantity();
    return check;
  }
  field.only("min max");
  if (!field["min"] && !field["max"]) field.fail("Expect.NeedsQuantity");
  if (field["min"]) check.least = field["min"].quantity();
  if (field["max"]) check.most = field["max"].quantity();
  return check;
}

void decode_name(const Field& field, ReasonCode if_malformed, Expectation& expectation) {
  const auto parts = split(field.required().text(), "/");
  if (parts.size() > (expectation.ns.empty() ? 2U : 1U) || parts.back().empty())
    field.fail(if_malformed);
  expectation.name = parts.back();
  if (expectation.ns.empty()) expectation.ns = Symbol(parts.size() > 1 ? parts[0] : "default");
}

void decode_kind_and_fields(const Field& field, Expectation& expectation) {
  require_full_engine();
  expectation.kind = field["kind"] ? field["kind"].required().symbol() : Symbol(Pod::kKind);
  if (const Field name = field["name"]) {
    if (field["pod"] || field["selector"]) name.fail("ExpectObject.NameAndOther");
    if (!field["kind"]) name.fail("ExpectObject.NameNeedsKind");
    decode_name(name, "ExpectObject.BadName", expectation);
  }
  for (const auto& [key, value] : field.entries()) {
    if (expectation.kind != Pod::kKind &&
        !has_word("kind name namespace selector count fields", key))
      value.fail(Reason("ExpectObject.OnlyForPods").with("kind", expectation.kind));
  }
  expectation.fields = std::make_shared<const std::vector<FieldCheck>>(
      decode_field_checks(field["fields"], expectation.kind.view()));
}

Expectation decode_expectation(const Field& field) {
  if (field["refused"]) field["refused"].fail("Expect.MisplacedRefused");
  field.only(
      "pod namespace selector count node nominatedNode queue phase message rejectedBy wokenBy "
      "woken bound terminating attempts requests summary kind name fields");
  if (const Field summary = field["summary"]) {
    if (field.json().size() > 1) summary.fail("ExpectSummary.NotAlone");
    return {.summary = decode_summary_checks(summary)};
  }
  Expectation expectation{field["namespace"].symbol()};
  if (const Field pod = field["pod"]) {
    if (field["selector"]) field["selector"].fail("Expect.PodAndSelector");
    decode_name(pod, "Expect.BadPodName", expectation);
  }
  expectation.selector = decode_selector(field["selector"]);
  for (std::size_t fact = 0; fact < kFactNames.size(); ++fact) {
    if (const Field check = field[kFactNames.at(fact)])
      expectation.checks.push_back(decode_check(static_cast<Fact>(fact), check));
  }
  for (const auto& [resource, amount] : field["requests"].entries())
    expectation.checks.push_back(decode_request_check(resource, amount));
  if (field["count"]) expectation.count = decode_range(field["count"]);
  if (field["kind"] || field["name"] || field["fields"]) {
    decode_kind_and_fields(field, expectation);
  } else if (expectation.checks.empty() && !expectation.count) {
    field.fail("Expect.Nothing");
  }
  return expectation;
}

const AttemptLog::Entry& log_of(const Pod& pod, const Scheduler& scheduler) {
  static const AttemptLog::Entry kUntouched;
  const auto& pods = scheduler.state().attempt_log.pods;
  const auto found = pods.find(pod.uid);
  return found == pods.end() ? kUntouched : found->second;
}

Words words_of(const std::vector<Symbol>& symbols) {
  Words words;
  for (const Symbol symbol : symbols) words.emplace_back(symbol.view());
  return words;
}

Words unless_empty(std::string_view word) { return word.empty() ? Words() : Words{cat(word)}; }

// Empty where the pod has none.
Words observe(Fact fact, const Pod& pod, const Scheduler& scheduler) {
  const QueuedPodInfo* queued = scheduler.queue().queues().find(pod.uid);
  const AttemptLog::Entry& log = log_of(pod, scheduler);
  switch (fact) {
    case Fact::Node:
      return unless_empty(pod.node_name.view());
    case Fact::NominatedNode:
      return unless_empty(scheduler.nomination_of(pod.uid).view());
    case Fact::Queue:
      return unless_empty(queued ? name_of(queued->queue) : "");
    case Fact::Phase:
      return unless_empty(name_of(pod.phase));
    case Fact::Message:
      if (!queued) return unless_empty(pod.status_message);
      return unless_empty(queued->gated_by ? queued->gate_message : queued->last_failure);
    case Fact::RejectedBy: {
      Words plugins = queued ? words_of(queued->profile->names(queued->rejectors.all())) : Words();
      sort_stably(plugins);
      return plugins;
    }
    case Fact::WokenBy:
      return words_of(log.woken_by);
    case Fact::Woken:
      return {truth(!log.woken_by.empty())};
    case Fact::Bound:
      return {truth(pod.is_assigned())};
    case Fact::Terminating:
      return {truth(pod.is_terminating())};
    case Fact::Attempts:
    case Fact::Requests:
      break;
  }
  return {cat(log.attempts)};
}

bool is_within(std::int32_t number, Expectation::Range range) {
  return number >= range.least && number <= range.most;
}

Quantity request_of(const Pod& pod, Symbol resource) {
  return pod.spec->request.exact.find(resource).value_or(Quantity());
}

bool meets(const Pod& pod, const Expectation::Check& check, const Scheduler& scheduler) {
  if (check.fact == Fact::Requests) {
    const Quantity amount = request_of(pod, check.resource);
    return amount >= check.least.value_or(amount) && amount <= check.most.value_or(amount);
  }
  if (check.fact == Fact::Attempts)
    return is_within(log_of(pod, scheduler).attempts, check.attempts);
  const Words found = observe(check.fact, pod, scheduler);
  if (check.fact == Fact::RejectedBy) return found == check.values;
  const auto fits = [&](const std::string& word, const std::string& wanted) {
    return check.fact == Fact::Message ? word.find(wanted) != std::string::npos : word == wanted;
  };
  return std::ranges::find_first_of(found, check.values, fits) != found.end();
}

// "a or b or c".
Reason joined(const Words& words, ReasonCode joint) {
  std::vector<Reason> items;
  items.reserve(words.size());
  for (const std::string& word : words) items.push_back(Reason::verbatim(word));
  return join_reasons(items, joint);
}

Reason describe_range(Expectation::Range range) {
  const bool is_at_most = range.least == 0 && range.most > 0 && range.most < INT32_MAX;
  return describe_bounds(is_at_most ? "" : cat(range.least),
                         range.most == INT32_MAX ? "" : cat(range.most));
}

Reason describe_fact(Fact fact, const Reason& value) {
  const std::string_view name = kFactNames.at(static_cast<std::size_t>(fact));
  if (value.empty()) return Reason("Expect.NoValue").with("field", name);
  return (fact == Fact::Message ? Reason("Expect.Text") : Reason("Expect.Value"))
      .with("field", name)
      .with("value", value);
}

Reason describe_request(Symbol resource, std::optional<Quantity> least,
                        std::optional<Quantity> most) {
  const auto spelt = [&](std::optional<Quantity> amount) {
    return amount ? format_quantity(resource, *amount) : std::string();
  };
  return Reason("Expect.Request")
      .with("resource", resource)
      .with("amount", describe_bounds(spelt(least), spelt(most)));
}

Reason describe_check(const Expectation::Check& check) {
  if (check.fact == Fact::Requests)
    return describe_request(check.resource, check.least, check.most);
  if (check.fact == Fact::Attempts)
    return describe_fact(check.fact, describe_range(check.attempts));
  if (check.fact == Fact::RejectedBy)
    return describe_fact(check.fact, joined(check.values, "List.And"));
  return describe_fact(check.fact, joined(check.values, "List.Or"));
}

// "2 pods", "pod shop/web".
Reason describe_pods(const Expectation& expectation) {
  const auto& count = expectation.count;
  const std::string key =
      expectation.name.empty() ? "" : object_key(expectation.ns, expectation.name);
  if (!count)
    return key.empty() ? Reason("Expect.EveryPod") : Reason("Expect.Pod").with("pod", key);
  const Reason pods = Reason("Expect.Pods")
                          .with("range", describe_range(*count))
                          .with("count", count->most == INT32_MAX ? count->least : count->most);
  return key.empty() ? pods : Reason("Expect.ChosenBy").with("pods", pods).with("choice", key);
}

// The same for any kind.
Reason describe_objects(const Expectation& expectation) {
  const auto& count = expectation.count;
  const Symbol kind = expectation.kind;
  const std::string name =
      expectation.ns == "default" ? expectation.name : object_key(expectation.ns, expectation.name);
  if (!count && !expectation.name.empty())
    return Reason("ExpectObject.Named").with("kind", kind).with("name", name);
  if (!count && expectation.checks.empty() && expectation.fields->empty())
    return Reason("ExpectObject.Some").with("kind", kind);
  if (!count) return Reason("ExpectObject.Every").with("kind", kind);
  Reason objects = Reason("ExpectObject.Counted")
                       .with("range", describe_range(*count))
                       .with("kind", kind)
                       .with("count", count->most == INT32_MAX ? count->least : count->most);
  if (expectation.name.empty()) return objects;
  return Reason("Expect.ChosenBy").with("pods", objects).with("choice", name);
}

// "2 pods {app=web} in shop with node: a".
Reason describe_wanted(const Expectation& expectation, Reason subject,
                       std::vector<Reason> conditions) {
  if (!expectation.selector.is_absent()) {
    subject =
        Reason("Expect.ChosenBy").with("pods", subject).with("choice", expectation.selector.id());
  }
  if (expectation.name.empty() && !expectation.ns.empty())
    subject = Reason("Expect.InNamespace").with("pods", subject).with("namespace", expectation.ns);
  for (const Expectation::Check& check : expectation.checks)
    conditions.push_back(describe_check(check));
  if (conditions.empty()) return subject;
  return Reason("Expect.With").with("pods", subject).with("conditions", conditions);
}

// What the pod has instead of what it should.
Reason describe_found(const Pod& pod, const Expectation::Check& check, const Scheduler& scheduler) {
  if (check.fact == Fact::Requests) {
    const Quantity amount = request_of(pod, check.resource);
    return Reason("Expect.PodHas")
        .with("pod", pod.key)
        .with("what", describe_request(check.resource, amount, amount));
  }
  const Reason what =
      describe_fact(check.fact, joined(observe(check.fact, pod, scheduler), "List.And"));
  const Words message = observe(Fact::Message, pod, scheduler);
  if (check.fact == Fact::Message || message.empty())
    return Reason("Expect.PodHas").with("pod", pod.key).with("what", what);
  return Reason("Expect.PodHasBecause")
      .with("pod", pod.key)
      .with("what", what)
      .with("message", message.front());
}

// Empty if the pod meets every check.
Reason pod_difference(const Pod& pod, const Expectation& expectation, const Scheduler& scheduler) {
  for (const Expectation::Check& check : expectation.checks) {
    if (!meets(pod, check, scheduler)) return describe_found(pod, check, scheduler);
  }
  return {};
}

// How the chosen objects stand.
struct Tally {
  std::int32_t meeting = 0;
  Reason found;  // In the first that differs.

  void add(Reason difference) {
    if (difference.empty()) ++meeting;
    if (found.empty()) found = std::move(difference);
  }
  bool satisfies(const Expectation& expectation) const {
    return expectation.count ? is_within(meeting, *expectation.count)
                             : meeting > 0 && found.empty();
  }
  Reason shortfall(const Expectation& expectation, const Reason& wanted) const {
    const auto& count = expectation.count;
    if (!count) return Reason("Expect.Differs").with("wanted", wanted).with("found", found);
    if (meeting > count->most || found.empty())
      return Reason("Expect.WrongCount").with("wanted", wanted).with("count", meeting);
    return Reason("Expect.TooFew")
        .with("wanted", wanted)
        .with("count", meeting)
        .with("found", found);
  }
};

bool is_in_scope(const Object& object, const Expectation& expectation) {
  return (expectation.ns.empty() || object.ns.empty() || object.ns == expectation.ns) &&
         (expectation.selector.is_absent() || expectation.selector.matches(object.labels));
}

// Empty unless the kind has no objects, and is close to one that is built in.
Reason suggest_kind(Symbol kind, const ObjectStore& objects) {
  if (!rules_for(kind).could_matter || !objects.all(kind).empty()) return {};
  std::vector<std::string_view> known;
  for (const KindRules& rules : built_in_kinds()) known.push_back(rules.kind.view());
  return did_you_mean(kind.view(), known);
}

Reason objects_difference(const Expectation& expectation, const World& world) {
  require_full_engine();
  std::vector<Reason> conditions;
  for (const FieldCheck& check : *expectation.fields)
    conditions.push_back(describe_field_check(check));
  const Reason wanted = describe_wanted(expectation, describe_objects(expectation), conditions);
  if (const Reason meant = suggest_kind(expectation.kind, world.objects()); !meant.empty())
    return Reason("ExpectObject.UnknownKind").with("wanted", wanted).with("suggestion", meant);

  Tally tally;
  std::vector<std::string_view> other_names;
  for (const auto& [key, object] : world.objects().all(expectation.kind)) {
    if (!is_in_scope(*object, expectation)) continue;
    if (!expectation.name.empty() && object->name() != expectation.name) {
      other_names.push_back(object->name());
      continue;
    }
    const Pod* pod = as<Pod>(object.get());
    Reason difference = pod ? pod_difference(*pod, expectation, world.scheduler()) : Reason();
    if (difference.empty()) {
      const auto [found, is_undecided] = difference_from(*expectation.fields, *object);
      if (!found.empty()) difference = Reason("Expect.PodHas").with("pod", key).with("what", found);
      // Else `count: 0` would hold for lack of knowledge.
      if (is_undecided)
        return Reason("Expect.Differs").with("wanted", wanted).with("found", difference);
    }
    tally.add(std::move(difference));
  }
  if (tally.satisfies(expectation)) return {};
  if (expectation.count || !tally.found.empty()) return tally.shortfall(expectation, wanted);
  return Reason("ExpectObject.None")
      .with("wanted", wanted)
      .with("suggestion", did_you_mean(expectation.name, other_names));
}

}  // namespace

Reason describe_bounds(const std::string& least, const std::string& most) {
  if (least == most) return Reason::verbatim(least);
  if (most.empty()) return Reason("Expect.AtLeast").with("least", least);
  if (least.empty()) return Reason("Expect.AtMost").with("most", most);
  return Reason("Expect.Between").with("least", least).with("most", most);
}

std::vector<Expectation> decode_expectations(const Field& field) {
  std::vector<Expectation> expectations;
  for (const Field& item : one_or_list(field)) {
    expectations.push_back(decode_expectation(item));
    if (field.json().is_array()) expectations.back().position = expectations.size() - 1;
  }
  return expectations;
}

Reason difference_from(const Expectation& expectation, const World& world) {
  if (!expectation.summary.empty()) return difference_from(expectation.summary, world);
  if (expectation.fields) return objects_difference(expectation, world);
  Tally tally;
  if (expectation.name.empty()) {
    world.objects().each<Pod>([&](const Pod& pod) {
      if (is_in_scope(pod, expectation))
        tally.add(pod_difference(pod, expectation, world.scheduler()));
    });
  } else if (const PodRef pod = world.objects().find<Pod>(expectation.ns, expectation.name)) {
    tally.add(pod_difference(*pod, expectation, world.scheduler()));
  }
  if (tally.satisfies(expectation)) return {};
  const Reason wanted = describe_wanted(expectation, describe_pods(expectation), {});
  if (expectation.count || !tally.found.empty()) return tally.shortfall(expectation, wanted);
  return Reason("Expect.NoSuchPod").with("wanted", wanted);
}

Reason difference_from(std::string_view refused, std::span<const RefusalRecord> refusals) {
  if (refusals.empty()) return Reason("Expect.NotRefused");
  std::vector<Reason> found;
  for (const RefusalRecord& refusal : refusals) {
    found.push_back(refusal.path.empty() ? refusal.message
                                         : Reason("About.Field")
                                               .with("path", path_text(refusal.path))
                                               .with("what", refusal.message));
    // The author's text is a test of the message, and does not change the run.
    if (in_english(found.back()).find(refused) != std::string::npos) return {};
  }
  return Reason("Expect.OtherRefusal").with("wanted", refused).with("found", found.front());
}

}  // namespace schedscope
