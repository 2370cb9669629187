#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace schedscope {

// A Kubernetes quantity, exact to a billionth.
class Quantity {
 public:
  Quantity() = default;
  static Quantity of_units(std::int64_t units) { return Quantity(Nanos{units} * kNanosPerUnit); }
  static Quantity of_millis(std::int64_t millis) {
    return Quantity(Nanos{millis} * kNanosPerMilli);
  }
  // "500m", "1.5Gi", "1e3". Sizes beyond 2^63 - 1 are capped there; see is_capped.
  static std::optional<Quantity> parse(std::string_view text);

  // Both round away from zero, and stop at the ends of int64.
  std::int64_t units() const { return in_steps_of(kNanosPerUnit); }
  std::int64_t millis() const { return in_steps_of(kNanosPerMilli); }
  Quantity rounded_to_millis() const;

  bool is_whole() const { return left_over_by(kNanosPerUnit) == 0; }
  bool is_capped() const { return *this >= of_units(INT64_MAX); }

  friend Quantity operator+(Quantity a, Quantity b) { return Quantity(a.nanos_ + b.nanos_); }
  friend Quantity operator-(Quantity a, Quantity b) { return Quantity(a.nanos_ - b.nanos_); }
  friend auto operator<=>(const Quantity&, const Quantity&) = default;

 private:
  using Nanos = __int128;
  static constexpr std::int64_t kNanosPerUnit = 1'000'000'000;
  static constexpr std::int64_t kNanosPerMilli = 1'000'000;

  explicit Quantity(Nanos nanos) : nanos_(nanos) {}
  std::int64_t in_steps_of(std::int64_t step) const;
  std::int64_t left_over_by(std::int64_t step) const;

  Nanos nanos_ = 0;
};

// Short, exact spellings that parse back: "2", "1500m"; "512Mi", "3G".
std::string format_millis(std::int64_t millis);
std::string format_binary(std::int64_t units);
std::string format_decimal(std::int64_t units);
std::string format_bytes(std::int64_t bytes);  // The shorter of those two.
// As the API server spells it: with the largest suffix that loses nothing, of the same family as
// the one that was written.
std::string format_canonical(Quantity amount, bool is_binary);

}  // namespace schedscope
