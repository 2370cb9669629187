#include "base/sim_time.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "base/text.h"

namespace schedscope {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::int64_t kSecondsPerDay = 86400;
// RFC 3339 can write the years 0 to 9999.
constexpr UnixSeconds kFirstTime = -62'167'219'200;
constexpr UnixSeconds kLastTime = 253'402'300'799;

std::string_view take_prefix(std::string_view& text, std::size_t length) {
  const std::string_view prefix = text.substr(0, length);
  text.remove_prefix(prefix.size());
  return prefix;
}

std::optional<std::int64_t> nanoseconds_in(std::string_view unit) {
  constexpr std::array<std::pair<std::string_view, std::int64_t>, 7> kUnits{
      {{"ns", 1},
       {"us", 1'000},
       {"µs", 1'000},
       {"ms", 1'000'000},
       {"s", 1'000'000'000},
       {"m", 60'000'000'000},
       {"h", 3'600'000'000'000}}};
  for (const auto& [name, nanoseconds] : kUnits) {
    if (name == unit) return nanoseconds;
  }
  return std::nullopt;
}

// Whether `text` starts with `pattern`, in which '0' stands for any digit.
bool has_shape(std::string_view text, std::string_view pattern) {
  return text.size() >= pattern.size() &&
         std::ranges::equal(pattern, text.substr(0, pattern.size()), [](char wanted, char found) {
           return wanted == '0' ? kDigits.find(found) != std::string_view::npos : wanted == found;
         });
}

int number_at(std::string_view text, std::size_t start, std::size_t length) {
  return static_cast<int>(parse_integer(text.substr(start, length)).value_or(0));
}

std::string zero_padded(std::int64_t number, std::size_t width) {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), '0') + digits;
}

}  // namespace

std::optional<Millis> parse_duration(std::string_view text) {
  if (text == "0") return 0;
  if (text.empty()) return std::nullopt;
  __int128 total = 0;
  while (!text.empty()) {
    const std::string_view whole = take_prefix(text, text.find_first_not_of(kDigits));
    std::string_view fraction;
    if (text.starts_with('.')) {
      text.remove_prefix(1);
      fraction = take_prefix(text, text.find_first_not_of(kDigits)).substr(0, 18);
    }
    const auto unit = nanoseconds_in(take_prefix(text, text.find_first_of("0123456789.")));
    const auto count = whole.empty() ? 0 : parse_integer(whole);
    if (!unit || !count || (whole.empty() && fraction.empty())) return std::nullopt;
    __int128 part = static_cast<__int128>(parse_integer(fraction).value_or(0)) * *unit;
    for (std::size_t i = 0; i < fraction.size(); ++i) part /= 10;
    total += static_cast<__int128>(*count) * *unit + part;
    if (total > INT64_MAX) return std::nullopt;
  }
  return static_cast<Millis>((total + 999'999) / 1'000'000);
}

std::string format_duration(Millis duration) {
  if (duration > 0 && duration < kSecond) return cat(duration, "ms");
  std::string out;
  if (duration >= kHour) out += cat(duration / kHour, 'h');
  if (duration >= kMinute) out += cat(duration % kHour / kMinute, 'm');
  out += cat(duration % kMinute / kSecond);
  if (duration % kSecond != 0) {
    out += cat('.', zero_padded(duration % kSecond, 3));
    out.erase(out.find_last_not_of('0') + 1);
  }
  return out + 's';
}

std::optional<UnixSeconds> parse_timestamp(std::string_view text) {
  namespace calendar = std::chrono;
  if (!has_shape(text, "0000-00-00T00:00:00")) return std::nullopt;
  const auto date =
      calendar::year(number_at(text, 0, 4)) / number_at(text, 5, 2) / number_at(text, 8, 2);
  const std::int64_t hour = number_at(text, 11, 2);
  const std::int64_t minute = number_at(text, 14, 2);
  const std::int64_t second = number_at(text, 17, 2);
  if (!date.ok() || hour > 23 || minute > 59 || second > 59) return std::nullopt;
  const UnixSeconds local = calendar::sys_days(date).time_since_epoch().count() * kSecondsPerDay +
                            hour * 3600 + minute * 60 + second;

  text.remove_prefix(19);
  if (has_shape(text, ".0")) take_prefix(text, text.find_first_not_of(kDigits, 1));
  if (text == "Z") return local;
  if (text.size() != 6 || !(has_shape(text, "+00:00") || has_shape(text, "-00:00"))) {
    return std::nullopt;
  }
  const int offset = number_at(text, 1, 2) * 3600 + number_at(text, 4, 2) * 60;
  const UnixSeconds time = text[0] == '+' ? local - offset : local + offset;
  return time >= kFirstTime && time <= kLastTime ? std::optional(time) : std::nullopt;
}

std::string format_timestamp(UnixSeconds time) {
  namespace calendar = std::chrono;
  time = std::clamp(time, kFirstTime, kLastTime);
  const std::int64_t clock = (time % kSecondsPerDay + kSecondsPerDay) % kSecondsPerDay;
  const calendar::year_month_day date{
      calendar::sys_days(calendar::days((time - clock) / kSecondsPerDay))};
  return cat(zero_padded(static_cast<int>(date.year()), 4), '-',
             zero_padded(static_cast<unsigned>(date.month()), 2), '-',
             zero_padded(static_cast<unsigned>(date.day()), 2), 'T', zero_padded(clock / 3600, 2),
             ':', zero_padded(clock / 60 % 60, 2), ':', zero_padded(clock % 60, 2), 'Z');
}

}  // namespace schedscope
