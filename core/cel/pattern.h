#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>
#include <vector>

#include "cel/budget.h"

namespace schedscope::cel {

// The everyday part of RE2's regular expressions, for ASCII.
class Pattern {
 public:
  using Characters = std::bitset<128>;

  struct Term {
    enum class Shape : std::uint8_t { Character, Start, End, Sequence, Choice, Repeat };

    Shape shape = Shape::Sequence;
    Characters characters;
    std::vector<Term> parts;
    int least = 0;
    int most = 0;
  };

  // Throws Refusal for a malformed pattern, and NotModelled for syntax beyond ours.
  explicit Pattern(std::string_view source);
  // Whether it matches any part of `text`.
  bool is_found_in(std::string_view text, Budget& budget) const;

 private:
  Term root_;
};

}  // namespace schedscope::cel
