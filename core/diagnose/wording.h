#pragma once

#include <string>
#include <vector>

#include "base/text.h"

namespace schedscope {

// "1 pod", "3 pods".
std::string counted(std::size_t count, std::string_view noun);
// "a, b, c and 4 more".
std::string some_of(const std::vector<std::string>& names);
std::string capitalized(std::string text);

// One word of a POSIX shell, whatever the text holds.
std::string shell_word(std::string_view text);
// A comment that is harmless even in a shell that has comments turned off, as zsh does.
std::string shell_comment(std::string_view text);
// "pod/web -n default", which no name can turn into an option.
std::string kubectl_target(std::string_view kind, Symbol ns, std::string_view name);

}  // namespace schedscope
