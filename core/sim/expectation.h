#pragma once

#include "api/quantity.h"
#include "api/selector.h"
#include "manifest/field.h"
#include "sim/field_expectation.h"
#include "sim/summary_expectation.h"
#include "trace/trace.h"

namespace schedscope {

// What a scenario's author says is true of some objects when a step ends.
struct Expectation {
  struct Range {
    std::int32_t least = 0;
    std::int32_t most = INT32_MAX;
  };
  enum class Fact : std::uint8_t {
    Node,
    NominatedNode,
    Queue,
    Phase,
    Message,
    RejectedBy,
    WokenBy,
    Woken,
    Bound,
    Terminating,
    Attempts,
    Requests,
  };
  struct Check {
    Fact fact = Fact::Node;
    std::vector<std::string> values;  // Any one of them; for RejectedBy, exactly these, sorted.
    Range attempts;
    // For Requests.
    Symbol resource;
    std::optional<Quantity> least;
    std::optional<Quantity> most;
  };

  Symbol ns;         // Empty for every namespace.
  std::string name;  // Empty for every name.
  Selector selector;
  std::vector<Check> checks;
  // How many of the chosen pods meet every check. If absent, all do, and there is at least one.
  std::optional<Range> count;
  std::optional<std::size_t> position;  // In its list.
  std::vector<SummaryCheck> summary;    // If there are any, it is about the run and no pod.
  Symbol kind;  // Empty if it is written with neither `kind` nor `fields`, and so about pods.
  std::shared_ptr<const std::vector<FieldCheck>> fields;  // Null if `kind` is empty.
};

struct ExpectationResult {
  std::size_t step = 0;
  std::optional<std::size_t> position;
  Reason difference;           // Empty if it holds.
  bool is_of_refusal = false;  // It is the step's `refused`, and no part of its `expect`.
};

// One expectation, or a list of them.
std::vector<Expectation> decode_expectations(const Field& field);
// What differs from the expectation; empty if nothing does.
Reason difference_from(const Expectation& expectation, const World& world);
// The same for a step's `refused`.
Reason difference_from(std::string_view refused, std::span<const RefusalRecord> refusals);

// "at least 2". An open end is "".
Reason describe_bounds(const std::string& least, const std::string& most);

}  // namespace schedscope
