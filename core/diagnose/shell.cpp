#include "diagnose/shell.h"

#include <algorithm>
#include <cctype>

namespace schedscope {
namespace {

bool is_plain_in_shell(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
         std::string_view(".,:/=_-").find(letter) != std::string_view::npos;
}

}  // namespace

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
