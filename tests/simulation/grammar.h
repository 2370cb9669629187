#pragma once

#include <span>
#include <string_view>

namespace schedscope::simulation {

// One way to write a part of a scenario, in YAML's flow style with these marks:
//   <name>   one of the rules of that name, by weight
//   (a|b)    one of these
//   (a)      this, now and then
//   #        a digit from 0 to 5
//   $        the number that the whole text is written for
//   @Kind    the name and namespace of an object that exists
//   =Kind    only its name
struct Rule {
  std::string_view name;
  std::string_view text;
  unsigned weight = 1;
};

std::span<const Rule> grammar();

}  // namespace schedscope::simulation
