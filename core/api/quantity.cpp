#include "api/quantity.h"

#include <algorithm>

#include "base/text.h"

namespace schedscope {
namespace {

struct Scale {
  std::int64_t tens = 0;
  int kibis = 0;
};

std::optional<Scale> parse_suffix(std::string_view suffix) {
  if (suffix.empty()) return Scale{};
  if (suffix.size() == 1) {
    const std::size_t at = std::string_view("num\0kMGTPE", 10).find(suffix[0]);
    if (at == std::string_view::npos || suffix[0] == '\0') return std::nullopt;
    return Scale{.tens = 3 * (static_cast<std::int64_t>(at) - 3)};
  }
  if (suffix.size() == 2 && suffix[1] == 'i') {
    const std::size_t at = std::string_view("KMGTPE").find(suffix[0]);
    if (at == std::string_view::npos) return std::nullopt;
    return Scale{.kibis = static_cast<int>(at) + 1};
  }
  if (suffix[0] != 'e' && suffix[0] != 'E') return std::nullopt;
  const auto exponent = parse_integer(suffix.substr(1));
  if (!exponent) return std::nullopt;
  return Scale{.tens = std::clamp<std::int64_t>(*exponent, INT32_MIN, INT32_MAX)};
}

void multiply_digits(std::string& digits, int factor) {
  int carry = 0;
  for (std::size_t i = digits.size(); i-- > 0;) {
    carry += (digits[i] - '0') * factor;
    digits[i] = static_cast<char>('0' + carry % 10);
    carry /= 10;
  }
  if (carry > 0) digits.insert(0, cat(carry));
}

// digits × 10^tens, rounded up, and no more than `cap`.
__int128 evaluate_digits(std::string_view digits, std::int64_t tens, __int128 cap) {
  bool remainder = false;
  for (; tens < 0 && !digits.empty(); ++tens) {
    remainder |= digits.back() != '0';
    digits.remove_suffix(1);
  }
  __int128 value = 0;
  for (const char digit : digits) value = std::min(cap, value * 10 + (digit - '0'));
  for (; tens > 0 && value != 0 && value < cap; --tens) value *= 10;
  return std::min(cap, value + (remainder ? 1 : 0));
}

// In billionths, for amounts such as 250m and 512Mi, which need no rounding and no cap.
std::optional<__int128> usual_amount(std::string_view digits, std::int64_t tens, int kibis) {
  if (digits.size() > 9 || kibis > 3 || tens < -9 || tens > 0) return std::nullopt;
  std::int64_t number = 0;
  for (const char digit : digits) number = number * 10 + (digit - '0');
  std::int64_t nanos = 1;
  for (tens += 9; tens > 0; --tens) nanos *= 10;
  return static_cast<__int128>(number * (std::int64_t{1} << (10 * kibis))) * nanos;
}

std::string with_largest_suffix(std::int64_t count, std::int64_t base, std::string_view letters,
                                std::string_view tail) {
  std::size_t power = 0;
  for (; count != 0 && count % base == 0 && power < letters.size(); ++power) count /= base;
  return power == 0 ? cat(count) : cat(count, letters[power - 1], tail);
}

}  // namespace

std::optional<Quantity> Quantity::parse(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);

  // Kubernetes reads a missing number as zero: "Gi" and "." are legal.
  std::string digits;
  std::int64_t decimals = 0;
  bool after_point = false;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text[0] >= '0' && text[0] <= '9') {
      digits += text[0];
      decimals += after_point ? 1 : 0;
    } else if (text[0] == '.' && !after_point) {
      after_point = true;
    } else {
      break;
    }
  }
  const auto scale = parse_suffix(text);
  if (!scale) return std::nullopt;
  if (const auto usual = usual_amount(digits, scale->tens - decimals, scale->kibis)) {
    return Quantity(negative ? -*usual : *usual);
  }
  for (int i = 0; i < scale->kibis; ++i) multiply_digits(digits, 1024);
  const Nanos size =
      evaluate_digits(digits, scale->tens - decimals + 9, of_units(INT64_MAX).nanos_);
  return Quantity(negative ? -size : size);
}

std::int64_t Quantity::in_steps_of(std::int64_t step) const {
  const Nanos raised = nanos_ + (nanos_ < 0 ? 1 - step : step - 1);
  // Dividing 128 bits is a long routine, and most amounts need only 64.
  if (raised == static_cast<std::int64_t>(raised)) return static_cast<std::int64_t>(raised) / step;
  const Nanos steps = raised / step;
  return static_cast<std::int64_t>(std::clamp<Nanos>(steps, -INT64_MAX, INT64_MAX));
}

std::int64_t Quantity::left_over_by(std::int64_t step) const {
  const auto narrow = static_cast<std::int64_t>(nanos_);
  return nanos_ == narrow ? narrow % step : static_cast<std::int64_t>(nanos_ % step);
}

Quantity Quantity::rounded_to_millis() const {
  const std::int64_t excess = left_over_by(kNanosPerMilli);
  if (excess == 0) return *this;
  return Quantity(nanos_ - excess + (nanos_ < 0 ? -kNanosPerMilli : kNanosPerMilli));
}

std::string format_millis(std::int64_t millis) {
  return millis % 1000 == 0 ? cat(millis / 1000) : cat(millis, 'm');
}

std::string format_binary(std::int64_t units) {
  return with_largest_suffix(units, 1024, "KMGTPE", "i");
}

std::string format_decimal(std::int64_t units) {
  return with_largest_suffix(units, 1000, "kMGTPE", "");
}

std::string format_bytes(std::int64_t bytes) {
  const std::string binary = format_binary(bytes);
  const std::string decimal = format_decimal(bytes);
  return decimal.size() < binary.size() ? decimal : binary;
}

std::string format_canonical(Quantity amount, bool is_binary) {
  if (!amount.rounded_to_millis().is_whole()) return format_millis(amount.millis());
  const std::int64_t units = amount.units();
  return is_binary && std::abs(units) >= 1024 ? format_binary(units) : format_decimal(units);
}

}  // namespace schedscope
