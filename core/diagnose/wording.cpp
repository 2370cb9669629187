#include "diagnose/wording.h"

#include <algorithm>
#include <cctype>

namespace schedscope {
namespace {

bool is_plain_in_shell(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
         std::string_view(".,:/=_-").find(letter) != std::string_view::npos;
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return cat(count, ' ', noun, count == 1 ? "" : "s");
}

std::string some_of(const std::vector<std::string>& names) {
  constexpr std::size_t kMostNamed = 3;
  if (names.size() < 2) return join(names, "");
  const std::size_t first = std::min(kMostNamed, names.size() - 1);
  const std::size_t rest = names.size() - first;
  return cat(join(std::span(names).first(first), ", "), " and ",
             rest == 1 ? names.back() : cat(rest, " more"));
}

std::string capitalized(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::string shell_word(std::string_view text) {
  if (!text.empty() && std::ranges::all_of(text, is_plain_in_shell)) return std::string(text);
  return cat('\'', join(split(text, "'"), "'\\''"), '\'');
}

std::string shell_comment(std::string_view text) {
  std::string line = "# ";
  for (const char letter : text) line += is_plain_in_shell(letter) ? letter : ' ';
  return line;
}

std::string kubectl_target(std::string_view kind, Symbol ns, std::string_view name) {
  kind.remove_prefix(std::min(kind.find_first_not_of('-'), kind.size()));
  return cat(shell_word(cat(lower_case(kind), '/', name)),
             ns.empty() ? "" : cat(" -n ", shell_word(ns.view())));
}

}  // namespace schedscope
