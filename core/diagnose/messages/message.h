#pragma once

// What the events of the scheduler, the autoscalers, admission and the kubelet say, without the
// cluster.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/reason.h"

namespace schedscope {

// The object of an event. Any part may be unknown.
struct MessageSubject {
  std::string kind;  // In lower case.
  std::string ns;
  std::string name;

  bool operator==(const MessageSubject&) const = default;
};

struct Clause {
  std::string text;                   // In its author's words, without its count.
  std::optional<std::int64_t> count;  // Of nodes, or of an autoscaler's node groups.
  std::string_view plugin;
  std::string name;  // The resource, taint key, claim or other thing that it names.
  std::string pool;  // Karpenter's NodePool.
  bool is_known = false;
  bool is_about_pod = false;  // So it holds on every node.
  Reason meaning;
  Reason advice;
  std::vector<Reason> evidence;  // What a description of the pod adds.
  std::string command;           // Shows more. It only reads.
};

// One filter, and how many nodes got no further. A node may give one filter several reasons, so
// that number is not always known exactly.
struct FilterStage {
  std::string_view plugin;  // Empty for what is no known filter.
  Reason title;
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::vector<std::size_t> clauses;  // Positions in the message's.
};

struct DecodedMessage {
  // "scheduler", "cluster-autoscaler", "karpenter", "admission", "kubelet", or "description" for a
  // described pod that has no such event.
  std::string_view source;
  std::string text;  // Rebuilt from its parts, so without the marks of pasting.
  std::vector<MessageSubject> subjects;
  bool is_refusal = true;            // Otherwise it tells of progress.
  bool is_about_placed_pod = false;  // So a binding does not outdate it.
  Reason summary;
  Reason outdated;  // Why it no longer holds.
  std::optional<std::int64_t> nodes;
  std::vector<Clause> clauses;
  std::vector<Clause> preemption;  // With all else that PostFilter said.
  // In the default profile's order. Empty unless the counts tell how far every node got.
  std::vector<FilterStage> stages;
  std::vector<Reason> limits;  // What it cannot tell.
};

// Every message in a text: a line, a log, a table of events, or what `kubectl describe` prints.
// Nothing else of the text is kept. `subject` is the object, if the caller knows it.
// Each is told once, with all of its subjects. Those that still hold come first.
std::vector<DecodedMessage> decode_messages(std::string_view text,
                                            const MessageSubject& subject = {});

}  // namespace schedscope
