#include "sim/expectation.h"

#include <nlohmann/json.hpp>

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

std::string as_set(Words words) {
  sort_stably(words);
  return join(words, " and ");
}

Expectation::Range decode_range(const Field& field) {
  if (!field.json().is_object()) return {field.int32(0, 0), field.int32(0, 0)};
  field.only("min max");
  if (!field["min"] && !field["max"]) field.fail("give a number, or `min`, `max` or both");
  const std::int32_t least = field["min"].int32(0, 0);
  return {least, field["max"].int32(INT32_MAX, least)};
}

std::vector<Field> one_or_list(const Field& field) {
  if (!field || field.json().is_array()) return field.items();
  return {field};
}

Expectation::Claim decode_claim(Fact fact, const Field& field) {
  if (fact == Fact::Attempts) return {fact, {}, decode_range(field)};
  if (fact >= Fact::Woken) return {fact, {truth(field.flag())}};
  Words words;
  for (const Field& word : one_or_list(field)) {
    if (fact == Fact::Queue) word.choice({"Active", "Backoff", "Unschedulable", "Gated"});
    if (fact == Fact::Phase) word.choice({"Pending", "Running", "Succeeded", "Failed", "Unknown"});
    words.emplace_back(word.required().text());
  }
  if (words.empty()) field.fail("this list is empty; give at least one value");
  if (fact == Fact::RejectedBy) words = {as_set(words)};
  return {fact, std::move(words)};
}

Expectation::Claim decode_request_claim(std::string_view resource, const Field& field) {
  Expectation::Claim claim{.fact = Fact::Requests, .resource = Symbol(resource)};
  if (!field.required().json().is_object()) {
    claim.least = claim.most = field.quantity();
    return claim;
  }
  field.only("min max");
  if (!field["min"] && !field["max"]) field.fail("give a quantity, or `min`, `max` or both");
  if (field["min"]) claim.least = field["min"].quantity();
  if (field["max"]) claim.most = field["max"].quantity();
  return claim;
}

Expectation decode_expectation(const Field& field) {
  field.only(
      "pod namespace selector count node nominatedNode queue phase message rejectedBy wokenBy "
      "woken bound terminating attempts requests");
  Expectation expectation{field["namespace"].symbol()};
  if (const Field pod = field["pod"]) {
    if (field["selector"]) field["selector"].fail("choose by `pod` or by `selector`, not by both");
    const auto parts = split(pod.required().text(), "/");
    if (parts.size() > (expectation.ns.empty() ? 2U : 1U) || parts.back().empty())
      pod.fail("give the pod's name, with its namespace either in front or in `namespace`");
    expectation.name = parts.back();
    if (expectation.ns.empty()) expectation.ns = Symbol(parts.size() > 1 ? parts[0] : "default");
  }
  expectation.selector = decode_selector(field["selector"]);
  for (std::size_t fact = 0; fact < kFactNames.size(); ++fact) {
    if (const Field claim = field[kFactNames.at(fact)])
      expectation.claims.push_back(decode_claim(static_cast<Fact>(fact), claim));
  }
  for (const auto& [resource, amount] : field["requests"].entries())
    expectation.claims.push_back(decode_request_claim(resource, amount));
  if (field["count"]) expectation.count = decode_range(field["count"]);
  if (expectation.claims.empty() && !expectation.count) {
    field.fail("this expects nothing; add a field such as `node: NAME`, `bound: false` or `count`");
  }
  return expectation;
}

const PodTally::Entry& tally_of(const Pod& pod, const Scheduler& scheduler) {
  static const PodTally::Entry kUntouched;
  const auto& pods = scheduler.state().tally.pods;
  const auto found = pods.find(pod.uid);
  return found == pods.end() ? kUntouched : found->second;
}

Words words_of(const std::vector<Symbol>& symbols) {
  Words words;
  for (const Symbol symbol : symbols) words.emplace_back(symbol.view());
  return words;
}

// Empty where the pod has none.
std::string observe(Fact fact, const Pod& pod, const Scheduler& scheduler) {
  const QueuedPodInfo* queued = scheduler.queue().queues().find(pod.uid);
  const PodTally::Entry& tally = tally_of(pod, scheduler);
  switch (fact) {
    case Fact::Node:
      return cat(pod.node_name);
    case Fact::NominatedNode:
      return cat(scheduler.state().nominator.node_of(pod.uid));
    case Fact::Queue:
      return cat(queued ? name_of(queued->queue) : "");
    case Fact::Phase:
      return cat(name_of(pod.phase));
    case Fact::Message:
      if (!queued) return pod.status_message;
      return queued->gated_by ? queued->gate_message : queued->last_failure;
    case Fact::RejectedBy:
      return queued ? as_set(words_of(queued->profile->names(queued->rejectors.all()))) : "";
    case Fact::WokenBy:
      return join(tally.woken_by, " and ");
    case Fact::Woken:
      return truth(!tally.woken_by.empty());
    case Fact::Bound:
      return truth(pod.is_assigned());
    case Fact::Terminating:
      return truth(pod.is_terminating());
    case Fact::Attempts:
    case Fact::Requests:
      break;
  }
  return cat(tally.attempts);
}

bool is_within(std::int32_t number, Expectation::Range range) {
  return number >= range.least && number <= range.most;
}

Quantity request_of(const Pod& pod, Symbol resource) {
  return pod.spec->request.exact.find(resource).value_or(Quantity());
}

bool meets(const Pod& pod, const Expectation::Claim& claim, const Scheduler& scheduler) {
  if (claim.fact == Fact::Requests) {
    const Quantity amount = request_of(pod, claim.resource);
    return amount >= claim.least.value_or(amount) && amount <= claim.most.value_or(amount);
  }
  const PodTally::Entry& tally = tally_of(pod, scheduler);
  if (claim.fact == Fact::Attempts) return is_within(tally.attempts, claim.attempts);
  const std::string found = observe(claim.fact, pod, scheduler);
  return std::ranges::any_of(claim.any_of, [&](const std::string& wanted) {
    if (claim.fact == Fact::WokenBy) return std::ranges::count(tally.woken_by, Symbol(wanted)) > 0;
    return claim.fact == Fact::Message ? found.find(wanted) != std::string::npos : found == wanted;
  });
}

std::string range_text(Expectation::Range range) {
  if (range.least == range.most) return cat(range.least);
  if (range.most == INT32_MAX) return cat("at least ", range.least);
  return range.least == 0 ? cat("at most ", range.most) : cat(range.least, " to ", range.most);
}

std::string fact_text(Fact fact, const std::string& value) {
  const std::string_view name = kFactNames.at(static_cast<std::size_t>(fact));
  if (value.empty()) return cat("no ", name);
  return fact == Fact::Message ? cat(name, ": \"", value, '"') : cat(name, ": ", value);
}

std::string request_text(Symbol resource, std::optional<Quantity> least,
                         std::optional<Quantity> most) {
  const auto spelt = [&](Quantity amount) { return format_quantity(resource, amount); };
  std::string amount = cat(least ? "" : "at most ", most ? "" : "at least ");
  if (least) amount += spelt(*least);
  if (most && most != least) amount += cat(least ? " to " : "", spelt(*most));
  return cat("a ", resource, " request of ", amount);
}

std::string claim_text(const Expectation::Claim& claim) {
  if (claim.fact == Fact::Requests) return request_text(claim.resource, claim.least, claim.most);
  return fact_text(claim.fact, claim.fact == Fact::Attempts ? range_text(claim.attempts)
                                                            : join(claim.any_of, " or "));
}

// How the pod fails its first unmet claim; empty if it meets them all.
std::string shortcoming_of(const Pod& pod, const Expectation& expectation,
                           const Scheduler& scheduler) {
  for (const Expectation::Claim& claim : expectation.claims) {
    if (meets(pod, claim, scheduler)) continue;
    if (claim.fact == Fact::Requests) {
      const Quantity amount = request_of(pod, claim.resource);
      return cat(pod.key, " has ", request_text(claim.resource, amount, amount));
    }
    const std::string why =
        claim.fact == Fact::Message ? "" : observe(Fact::Message, pod, scheduler);
    return cat(pod.key, " has ", fact_text(claim.fact, observe(claim.fact, pod, scheduler)),
               why.empty() ? "" : cat(" (", why, ')'));
  }
  return {};
}

std::string chosen_text(const Expectation& expectation) {
  if (!expectation.name.empty()) return cat(' ', object_key(expectation.ns, expectation.name));
  return cat(expectation.selector.is_absent() ? "" : cat(' ', expectation.selector.id()),
             expectation.ns.empty() ? "" : cat(" in ", expectation.ns));
}

}  // namespace

std::vector<Expectation> decode_expectations(const Field& field) {
  std::vector<Expectation> expectations;
  for (const Field& item : one_or_list(field)) {
    expectations.push_back(decode_expectation(item));
    if (field.json().is_array()) expectations.back().position = expectations.size() - 1;
  }
  return expectations;
}

std::string difference_from(const Expectation& expectation, const World& world) {
  std::int32_t meeting = 0;
  std::string shortcoming;
  const auto consider = [&](const Pod& pod) {
    std::string own = shortcoming_of(pod, expectation, world.scheduler());
    if (own.empty()) ++meeting;
    if (shortcoming.empty()) shortcoming = std::move(own);
  };
  if (expectation.name.empty()) {
    world.objects().each<Pod>([&](const Pod& pod) {
      if ((expectation.ns.empty() || pod.ns == expectation.ns) &&
          (expectation.selector.is_absent() || expectation.selector.matches(pod.labels))) {
        consider(pod);
      }
    });
  } else if (const PodRef pod = world.objects().find<Pod>(expectation.ns, expectation.name)) {
    consider(*pod);
  }

  const auto& count = expectation.count;
  if (count ? is_within(meeting, *count) : meeting > 0 && shortcoming.empty()) return {};
  Words claims;
  for (const Expectation::Claim& claim : expectation.claims) claims.push_back(claim_text(claim));
  const std::string wanted =
      cat(chosen_text(expectation), claims.empty() ? "" : " with ", join(claims, ", "));
  if (!count) {
    return cat("expected ", expectation.name.empty() ? "every pod" : "pod", wanted, ", but ",
               shortcoming.empty() ? "there is no such pod" : shortcoming);
  }
  const bool is_one = (count->most == INT32_MAX ? count->least : count->most) == 1;
  return cat("expected ", range_text(*count), is_one ? " pod" : " pods", wanted, ", but found ",
             meeting, meeting > count->most || shortcoming.empty() ? "" : cat("; ", shortcoming));
}

}  // namespace schedscope
