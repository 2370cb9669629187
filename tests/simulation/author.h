#pragma once

#include <optional>
#include <string>

#include "base/rng.h"
#include "cluster/object_store.h"

namespace schedscope::simulation {

// Writes random JSON by the rules in grammar.h.
class Author {
 public:
  explicit Author(std::uint64_t seed) : rng_(seed), percent_optional_(5 + rng_.below(35)) {}

  // Nothing if the text came to need an object of a kind that has none.
  std::optional<std::string> write(std::string_view text, const ObjectStore& objects,
                                   std::uint32_t number);

 private:
  void expand(std::string_view text);
  void expand_rule(std::string_view name);
  // Takes all up to the closing bracket off `text`.
  void expand_choice(std::string_view& text);
  void name_object(std::string_view kind, bool in_full);

  Rng rng_;
  std::uint32_t percent_optional_;  // Some runs are plain, and some are crowded with rules.
  const ObjectStore* objects_ = nullptr;
  std::uint32_t number_ = 0;
  std::string flow_;
  bool lacks_object_ = false;
};

}  // namespace schedscope::simulation
