#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/reason.h"

namespace schedscope {

// The sentences for reasons, in one language. The English ones are the files of `core/catalogue`,
// and stand in for any that a translation lacks. docs/reasons.md has the format.
class Catalogue {
 public:
  using Entries = std::map<std::string, std::string, std::less<>>;

  Catalogue() = default;
  explicit Catalogue(Entries translation) : translation_(std::move(translation)) {}

  std::string sentence(const Reason& reason) const;

 private:
  std::string cause_of(const Reason& refusal) const;
  std::string_view pattern_for(const Reason& reason) const;
  std::string filled_in(std::string_view rest, const Reason& reason) const;
  std::optional<std::string> placeholder(std::string_view inside, const Reason& reason) const;
  std::string list(const std::vector<Reason>& items, std::string_view style) const;

  Entries translation_;
};

// The files of `core/catalogue`, which parts.cmake puts into the program.
extern const std::string_view kEnglishCatalogue;

}  // namespace schedscope
