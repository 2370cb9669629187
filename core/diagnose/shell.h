#pragma once

#include <string>

#include "base/text.h"

namespace schedscope {

// One word of a POSIX shell, whatever the text holds.
std::string shell_word(std::string_view text);
// A comment that is harmless even in a shell that has comments turned off, as zsh does.
std::string shell_comment(std::string_view text);
// "pod/web -n default", which no name can turn into an option.
std::string kubectl_target(std::string_view kind, Symbol ns, std::string_view name);

}  // namespace schedscope
