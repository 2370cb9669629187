#pragma once

// What `kubectl describe pod` shows of a pod's needs. No other field is read, so that env values,
// commands and annotations cannot get out.

#include <map>

#include "api/quantity.h"
#include "diagnose/messages/message.h"

namespace schedscope {

struct Description {
  MessageSubject subject;
  std::string node;
  std::string nominated_node;
  std::string priority;
  std::map<std::string, Quantity> requests;       // Of the containers together, or of the pod.
  std::map<std::string, Quantity> init_requests;  // The largest.
  std::vector<std::string> host_ports;
  std::vector<std::string> claims;
  std::vector<std::string> spread;
  // Absent if the text lacks that field.
  std::optional<std::vector<std::string>> node_selector;
  std::optional<std::vector<std::string>> tolerations;
  bool is_pod = false;
  std::string_view events;  // A part of the text.
};

// The text before the first description, if any, has only `events`.
std::vector<Description> read_descriptions(std::string_view text);

// Gives the clauses what the description tells of them.
void add_evidence(DecodedMessage& message, const Description& pod);
// For a pod whose events say nothing of scheduling.
DecodedMessage message_without_events(const Description& pod);

}  // namespace schedscope
