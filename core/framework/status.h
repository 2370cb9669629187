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

constexpr bool is_rejection(Code code) {
  return code == Code::Unschedulable || code == Code::UnschedulableAndUnresolvable ||
         code == Code::Pending;
}

struct Status {
  Code code = Code::Success;
  std::vector<std::string> reasons;  // In the real scheduler's words.

  Status() = default;
  explicit Status(Code code) : code(code) {}
  Status(Code code, std::string reason) : code(code), reasons{std::move(reason)} {}

  static Status skip() { return Status(Code::Skip); }
  static Status error(std::string cause) { return {Code::Error, std::move(cause)}; }
  static Status unschedulable(std::string why) { return {Code::Unschedulable, std::move(why)}; }
  static Status unresolvable(std::string why) {
    return {Code::UnschedulableAndUnresolvable, std::move(why)};
  }

  bool is_success() const { return code == Code::Success; }
  bool is_rejection() const { return schedscope::is_rejection(code); }
  std::string message() const { return join(reasons, ", "); }
};

// A filter's answer for one node, in one word. `cause` is the plugin's own number, from which it
// can give the reasons later, if anyone asks. The default passes.
class Verdict {
 public:
  Verdict() = default;
  constexpr explicit Verdict(Code code, std::uint64_t cause = 0)
      : bits_(cause << 3U | static_cast<std::uint64_t>(code)) {}
  static constexpr Verdict unschedulable(std::uint64_t cause = 0) {
    return Verdict(Code::Unschedulable, cause);
  }
  static constexpr Verdict unresolvable(std::uint64_t cause = 0) {
    return Verdict(Code::UnschedulableAndUnresolvable, cause);
  }

  bool passes() const { return bits_ == 0; }
  Code code() const { return static_cast<Code>(bits_ & 7U); }
  std::uint64_t cause() const { return bits_ >> 3U; }
  // Only `passes` means anything of the result: it does if both do.
  void operator|=(Verdict other) { bits_ |= other.bits_; }
  bool operator==(const Verdict&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

// Our own account of a rejection: a phrase, the values in it by name, and the pod's field at fault.
struct Detail {
  std::string text;
  std::vector<std::pair<std::string, std::string>> operands;
  std::string field;

  template <class... Parts>
  Detail& say(const Parts&... parts) {
    text += cat(parts...);
    return *this;
  }
  template <class Value>
  Detail& operand(std::string name, const Value& value) {
    operands.emplace_back(std::move(name), cat(value));
    return say(value);
  }
  Detail& at(std::string path) {
    field = std::move(path);
    return *this;
  }
};

}  // namespace schedscope
