#pragma once

// Whether a name that matches nothing is a mistyping of one that exists.

#include <set>

#include "cluster/object_store.h"

namespace schedscope {

// The name among `known` that `word` is likely a typo for.
std::optional<std::string> intended_name(std::string_view word,
                                         const std::set<std::string_view>& known);

// The same among the objects of a kind: those in `ns`, if one is given.
template <class T>
std::optional<std::string> intended_object(std::string_view word, const ObjectStore& objects,
                                           Symbol ns = {}) {
  std::set<std::string_view> names;
  const auto note = [&](const T& object) { names.insert(object.name()); };
  ns.empty() ? objects.each<T>(note) : objects.each_in<T>(ns, note);
  return intended_name(word, names);
}

// The same for an extended resource, among those that a node has.
std::optional<std::string> intended_resource(Symbol resource, const Resources& allocatable);

// Names that are numbered apart, as prod1 and prod2 are, differ on purpose.
bool is_typo(std::string_view word, std::string_view meant);

// Places have names that are much alike (eu-1a and eu-1c, us-east and us-west), so only one wrong
// letter before the last, or two swapped, is taken for a typo.
bool is_typo_of_place(std::string_view word, std::string_view meant);

// The one of `labels` that key=value looks like a typo for.
std::optional<Labels::Entry> intended_label(Symbol key, Symbol value, const Labels& labels);

// It tells a node's architecture or operating system.
bool is_platform_label(Symbol key);

}  // namespace schedscope
