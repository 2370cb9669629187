#include "fuzz/json_mutator.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "manifest/json_slices.h"

namespace schedscope::fuzz {
namespace {

struct Member {
  std::string_view key;  // Of the value, or of the list that holds it.
  Json* value;
};

void collect(Json& value, std::string_view key, std::vector<Member>& members) {
  members.push_back({key, &value});
  for (auto child = value.begin(); value.is_structured() && child != value.end(); ++child) {
    collect(*child, value.is_object() ? child.key() : key, members);
  }
}

std::vector<Member> members_of(Json& root) {
  std::vector<Member> members;
  collect(root, {}, members);
  return members;
}

const auto& any_of(const auto& options, Rng& rng) { return options[rng.below(options.size())]; }

Json extreme_like(const Json& value, Rng& rng) {
  static const Json kNumbers = Json::parse(
      "[0, 1, -1, 2, 100, 101, 0.5, 65536, 2147483647, -2147483648, 9007199254740993,"
      " 9223372036854775807, -9223372036854775808, 1e300]");
  static const Json kTexts = Json::parse(
      R"(["", "0", "-1", "1n", "8Ei", "9223372036854775807", "9223372036854775807m", "1e18", "4E",
          "0%", "100%", "2147483647%", "0s", "1ms", "8784h", "0000-01-01T00:00:00Z",
          "9999-12-31T23:59:59Z", "/", "é\u0000<"])");
  static const Json kOthers = Json::parse("[null, true, false, [], {}, [null], [{}], [[]]]");
  if (rng.below(5) == 0 || !(value.is_number() || value.is_string())) return any_of(kOthers, rng);
  return any_of(value.is_number() ? kNumbers : kTexts, rng);
}

void mutate(Json& root, Json& donor, Rng& rng) {
  const Member target = any_of(members_of(root), rng);
  Json& value = *target.value;
  // What stands under the same key elsewhere is likely to mean something here.
  std::vector<Member> kin = members_of(donor);
  std::erase_if(kin, [&](const Member& other) {
    return other.key != target.key || other.value->type() != value.type();
  });
  if (kin.empty() || rng.below(3) == 0) {
    value = extreme_like(value, rng);
    return;
  }
  Json& lent = *any_of(kin, rng).value;
  if (!lent.is_structured() || lent.empty() || rng.below(4) == 0) {
    value = lent;
    return;
  }
  const auto part = std::next(lent.begin(), rng.below(lent.size()));
  if (rng.below(4) == 0 && !value.empty()) {
    value.erase(std::next(value.begin(), rng.below(value.size())));
  } else if (value.is_object()) {
    value[part.key()] = *part;
  } else {
    value.insert(value.begin() + rng.below(value.size() + 1), *part);
  }
}

}  // namespace

std::string mutate_json(std::string_view text, std::string_view donor, Rng& rng) {
  std::vector<std::string_view> lines = split(text, "\n");
  std::string_view& line = lines[rng.below(lines.size())];
  Json root = Json::parse(line, nullptr, false);
  Json lender = Json::parse(any_of(split(donor, "\n"), rng), nullptr, false);
  if (root.is_discarded() || lender.is_discarded()) return {};
  mutate(root, lender, rng);
  const std::string changed = root.dump();
  line = changed;
  return join(lines, "\n");
}

}  // namespace schedscope::fuzz
