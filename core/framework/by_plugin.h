#pragma once

#include <span>
#include <utility>

#include "base/symbol.h"

namespace schedscope {

// A row of a table that gives some plugins a function each.
template <class Function>
using ByPlugin = std::pair<std::string_view, Function>;

// Null if the table does not list the plugin.
template <class Function>
Function function_for(Symbol plugin, std::span<const ByPlugin<Function>> table) {
  for (const auto& [name, function] : table) {
    if (plugin == name) return function;
  }
  return nullptr;
}

}  // namespace schedscope
