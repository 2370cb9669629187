#include "cel/version.h"

#include <algorithm>
#include <cctype>

#include "base/text.h"

namespace schedscope::cel {
namespace {

using Identifiers = std::vector<std::string_view>;

struct VersionParts {
  Identifiers numbers;
  Identifiers prerelease;
  Identifiers build;
};

// Takes what follows the first `mark` off the end of `text`.
Identifiers cut_suffix(std::string_view& text, char mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return {};
  Identifiers suffix = split(text.substr(at + 1), ".");
  text = text.substr(0, at);
  return suffix;
}

VersionParts parts_of(std::string_view text) {
  VersionParts parts;
  parts.build = cut_suffix(text, '+');
  parts.prerelease = cut_suffix(text, '-');
  parts.numbers = split(text, ".");
  return parts;
}

bool is_numeric(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_padded(std::string_view text) {
  return is_numeric(text) && text.size() > 1 && text[0] == '0';
}

bool is_identifier(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) || c == '-'; });
}

// Numbers come before words. Having no leading zeros, the longer number is the greater.
int compare_identifiers(const Identifiers& a, const Identifiers& b) {
  const auto rank = [](std::string_view text) {
    return std::pair(is_numeric(text) ? text.size() : SIZE_MAX, text);
  };
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (a[i] != b[i]) return rank(a[i]) < rank(b[i]) ? -1 : 1;
  }
  if (a.size() == b.size()) return 0;
  return a.size() < b.size() ? -1 : 1;
}

}  // namespace

std::string version_fault(std::string_view text) {
  if (text.empty()) return "Version string empty";
  const VersionParts parts = parts_of(text);
  if (parts.numbers.size() < 3) return "No Major.Minor.Patch elements found";
  constexpr const char* kNames[] = {"major", "minor", "patch"};
  constexpr const char* kTitles[] = {"Major", "Minor", "Patch"};
  for (std::size_t i = 0; i < 3; ++i) {
    const std::string number =
        i < 2 ? cat(parts.numbers[i]) : join(std::span(parts.numbers).subspan(2), ".");
    if (!is_numeric(number) || !parse_integer(number)) {
      return cat("Invalid character(s) found in ", kNames[i], " number ", quote(number));
    }
    if (is_padded(number)) {
      return cat(kTitles[i], " number must not contain leading zeroes ", quote(number));
    }
  }
  for (const std::string_view part : parts.prerelease) {
    if (!is_identifier(part)) return cat("Invalid character(s) found in prerelease ", quote(part));
    if (is_padded(part)) {
      return cat("Numeric PreRelease version must not contain leading zeroes ", quote(part));
    }
  }
  for (const std::string_view part : parts.build) {
    if (!is_identifier(part)) {
      return cat("Invalid character(s) found in build meta data ", quote(part));
    }
  }
  return {};
}

int compare_versions(std::string_view a, std::string_view b) {
  const VersionParts left = parts_of(a);
  const VersionParts right = parts_of(b);
  if (const int order = compare_identifiers(left.numbers, right.numbers)) return order;
  if (left.prerelease.empty() != right.prerelease.empty()) return left.prerelease.empty() ? 1 : -1;
  return compare_identifiers(left.prerelease, right.prerelease);
}

std::int64_t version_number(std::string_view version, std::size_t position) {
  return parse_integer(parts_of(version).numbers.at(position)).value_or(0);
}

}  // namespace schedscope::cel
