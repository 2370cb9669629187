#include "admission/resource_names.h"

#include "api/policies.h"

namespace schedscope {
namespace {

std::string guess_plural(std::string_view kind) {
  std::string word = lower_case(kind);
  if (word.ends_with('s') || word.ends_with('x') || word.ends_with("ch") || word.ends_with("sh")) {
    return word + "es";
  }
  const bool after_consonant =
      word.size() > 1 && std::string_view("aeiou").find(word[word.size() - 2]) == std::string::npos;
  if (!word.ends_with('y') || !after_consonant) return word + 's';
  word.pop_back();
  return word + "ies";
}

}  // namespace

std::string_view group_of(std::string_view api_version) {
  const std::size_t slash = api_version.find('/');
  return slash == std::string_view::npos ? std::string_view() : api_version.substr(0, slash);
}

std::string plural_of(std::string_view kind, std::string_view group, const ObjectStore& objects) {
  std::string plural = guess_plural(kind);
  objects.each<CustomResourceDefinition>([&](const CustomResourceDefinition& definition) {
    if (definition.group == group && definition.defined_kind == kind)
      plural = definition.plural.str();
  });
  return plural;
}

std::string resource_name_of(const Object& object, const ObjectStore& objects) {
  const std::string_view group = group_of(object.api_version.view());
  // Someone else's kind with a familiar name is stored with its group: Service.knative.dev.
  const std::string_view kind = split(object.kind.view(), ".").front();
  return cat(plural_of(kind, group, objects), group.empty() ? "" : ".", group);
}

}  // namespace schedscope
