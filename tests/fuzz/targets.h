#pragma once

#include <string_view>

namespace schedscope::fuzz {

// Each takes any bytes, and throws if a property of its parser does not hold.
void quantity(std::string_view text);
void time(std::string_view text);
void expression(std::string_view text);
void selector(std::string_view json);
void scenario(std::string_view json);
void protocol(std::string_view requests);

struct Target {
  std::string_view name;
  void (*check)(std::string_view);
  bool takes_json = false;
};

inline constexpr Target kTargets[] = {
    {"quantity", quantity},       {"time", time},
    {"cel", expression},          {"selector", selector, true},
    {"scenario", scenario, true}, {"protocol", protocol, true},
};

}  // namespace schedscope::fuzz
