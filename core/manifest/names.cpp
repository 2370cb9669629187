#include "manifest/names.h"

#include <algorithm>

namespace schedscope {
namespace {

bool is_lower_or_digit(char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); }
bool is_letter_or_digit(char c) { return is_lower_or_digit(c) || (c >= 'A' && c <= 'Z'); }

// It starts and ends with a plain character, and may have `inner` ones between.
bool is_word(std::string_view text, bool (*is_plain)(char), std::string_view inner) {
  return !text.empty() && is_plain(text.front()) && is_plain(text.back()) &&
         std::ranges::all_of(
             text, [&](char c) { return is_plain(c) || inner.find(c) != std::string_view::npos; });
}

bool is_dns_subdomain(std::string_view text) {
  if (text.size() > 253) return false;
  for (std::size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.')) {
    if (!is_word(text.substr(0, dot), is_lower_or_digit, "-")) return false;
    text.remove_prefix(dot + 1);
  }
  return is_word(text, is_lower_or_digit, "-");
}

}  // namespace

void check_dns_label(std::string_view text, const Field& place) {
  if (text.size() <= 63 && is_word(text, is_lower_or_digit, "-")) return;
  place.refuse(Reason("Name.NotADnsLabel").with("text", text));
}

void check_dns_subdomain(std::string_view text, const Field& place) {
  if (is_dns_subdomain(text)) return;
  place.refuse(Reason("Name.NotADnsSubdomain").with("text", text));
}

void check_driver_name(std::string_view text, const Field& place) {
  check_dns_subdomain(lower_case(text), place);
  if (text.size() > 63) place.refuse("Name.DriverTooLong");
}

void check_qualified_name(std::string_view text, const Field& place) {
  const std::size_t slash = text.find('/');
  const std::string_view name = slash == std::string_view::npos ? text : text.substr(slash + 1);
  if (!name.empty() && is_label_value(name) &&
      (slash == std::string_view::npos || is_dns_subdomain(text.substr(0, slash)))) {
    return;
  }
  place.refuse(Reason("Name.NotQualified").with("text", text));
}

bool is_label_value(std::string_view text) {
  return text.empty() || (text.size() <= 63 && is_word(text, is_letter_or_digit, "-_."));
}

void check_label_value(std::string_view text, const Field& place) {
  if (is_label_value(text)) return;
  place.refuse(Reason("Name.NotALabelValue").with("text", text));
}

Symbol decode_key(const Field& field) {
  check_qualified_name(field.required().text(), field);
  return field.symbol();
}

}  // namespace schedscope
