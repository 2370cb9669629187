#pragma once

#include <string_view>
#include <vector>

#include "cel/value.h"

namespace schedscope::cel {

struct Token {
  enum class Sort : std::uint8_t { Name, Mark, Integer, Literal, End };

  Sort sort = Sort::End;
  std::string_view text;  // As written. An integer is read only once its sign is known.
  std::size_t offset = 0;
  Value value;  // Of a literal.
};

// The last is End. Throws Refusal and NotModelled.
std::vector<Token> tokenize(std::string_view source);

}  // namespace schedscope::cel
