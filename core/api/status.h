#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"

namespace schedscope {

enum class Code : std::uint8_t {
  Success,
  Error,
  Unschedulable,                 // Preemption might help.
  UnschedulableAndUnresolvable,  // It would not.
  Wait,
  Skip,
  Pending,  // Not this pod's fault: when woken, it skips backoff.
};

constexpr std::string_view name_of(Code code) {
  constexpr const char* kNames[] = {
      "Success", "Error", "Unschedulable", "UnschedulableAndUnresolvable",
      "Wait",    "Skip",  "Pending"};
  return kNames[static_cast<std::size_t>(code)];
}

// A plugin's answer. A rejection is an ordinary result; an error means that it could not tell.
struct Status {
  Code code = Code::Success;
  std::vector<std::string> reasons;  // In the real scheduler's words.
  // Where several of the pod's constraints share one message, the position of the one that failed.
  std::size_t constraint = 0;

  Status() = default;
  explicit Status(Code code) : code(code) {}
  Status(Code code, std::string reason) : code(code) { reasons.push_back(std::move(reason)); }

  static Status success() { return {}; }
  static Status skip() { return Status(Code::Skip); }
  static Status error(std::string cause) { return {Code::Error, std::move(cause)}; }
  static Status unschedulable(std::string why) { return {Code::Unschedulable, std::move(why)}; }
  static Status unresolvable(std::string why) {
    return {Code::UnschedulableAndUnresolvable, std::move(why)};
  }
  Status for_constraint(std::size_t position) && {
    constraint = position;
    return std::move(*this);
  }

  bool is_success() const { return code == Code::Success; }
  bool is_rejection() const {
    return code == Code::Unschedulable || code == Code::UnschedulableAndUnresolvable ||
           code == Code::Pending;
  }
  bool is_error() const { return !is_success() && !is_rejection(); }
  std::string message() const { return join(reasons, ", "); }
  bool operator==(const Status&) const = default;
};

}  // namespace schedscope
