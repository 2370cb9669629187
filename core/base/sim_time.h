#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace schedscope {

// A length of simulated time, or a moment counted from the start of the run.
using Millis = std::int64_t;
// A moment on the calendar, as manifests state it: seconds since 1970.
using UnixSeconds = std::int64_t;

inline constexpr Millis kSecond = 1000;
inline constexpr Millis kMinute = 60 * kSecond;
inline constexpr Millis kHour = 60 * kMinute;

constexpr Millis round_down(Millis time, Millis unit) { return time / unit * unit; }
constexpr Millis round_up(Millis time, Millis unit) { return round_down(time + unit - 1, unit); }

constexpr std::optional<Millis> earlier(std::optional<Millis> a, std::optional<Millis> b) {
  return !b || (a && *a <= *b) ? a : b;
}

// Go's notation ("1m30s", "1.5h", "250ms"), without a sign. Rounds up to a millisecond.
std::optional<Millis> parse_duration(std::string_view text);
// As Go prints it: "1m30s", "500ms", "0s".
std::string format_duration(Millis duration);

// RFC 3339.
std::optional<UnixSeconds> parse_timestamp(std::string_view text);
std::string format_timestamp(UnixSeconds time);

}  // namespace schedscope
