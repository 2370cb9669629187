#pragma once

#include "api/quantity.h"
#include "api/selector.h"
#include "manifest/field.h"

namespace schedscope {

class World;

// What a scenario's author says is true of some pods when a step ends.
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
  struct Claim {
    Fact fact = Fact::Node;
    std::vector<std::string> any_of;
    Range attempts;
    // For Requests.
    Symbol resource;
    std::optional<Quantity> least;
    std::optional<Quantity> most;
  };

  Symbol ns;         // Empty for every namespace.
  std::string name;  // Empty for every name.
  Selector selector;
  std::vector<Claim> claims;
  // How many of the chosen pods meet every claim. If absent, all do, and there is at least one.
  std::optional<Range> count;
  std::optional<std::size_t> position;  // In its list.
};

struct ExpectationResult {
  std::size_t step = 0;
  std::optional<std::size_t> position;
  std::string difference;  // Empty if it holds.
};

// One expectation, or a list of them.
std::vector<Expectation> decode_expectations(const Field& field);
// What differs from the expectation; empty if nothing does.
std::string difference_from(const Expectation& expectation, const World& world);

}  // namespace schedscope
