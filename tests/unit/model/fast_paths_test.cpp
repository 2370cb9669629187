// Each shortcut against the plain way of doing the same.

#include "base/short_text.h"
#include "base/sort.h"
#include "support/rig.h"

namespace schedscope::test {
namespace {

std::string text_of(Rng& rng, std::string_view letters, std::size_t longest) {
  std::string text(rng.below(longest + 1), ' ');
  for (char& letter : text) letter = letters[rng.below(letters.size())];
  return text;
}

Json random_json(Rng& rng, int depth) {
  const auto awkward = [&] { return text_of(rng, "\"\\\\{}[],: \nab", 90); };
  const std::size_t kind = rng.below(depth > 0 ? 7 : 4);
  if (kind < 2) return awkward() + (kind == 0 ? "é" : "");
  if (kind < 4) return Json{0, -7, 12, 0.5, 1e30, UINT64_MAX, true, nullptr}[rng.below(8)];
  Json parts = kind == 4 ? Json::array() : Json::object();
  for (std::size_t count = rng.below(5); count > 0; --count) {
    (parts.is_array() ? parts.emplace_back() : parts[awkward()]) = random_json(rng, depth - 1);
  }
  return parts;
}

TEST_CASE("JSON is sliced, read and written as the library does it") {
  Rng rng(1);
  for (int round = 0; round < 300; ++round) {
    const Json list{random_json(rng, 3), random_json(rng, 3), random_json(rng, 3)};
    const std::string text = list.dump(round % 2 == 0 ? -1 : 1, ' ', round % 3 == 0);
    Json parts = Json::array();
    for (const std::string_view part : json_elements(text)) parts.push_back(parse_json(part));
    REQUIRE(parts == list);
    REQUIRE(Json::parse(json_text(list)) == list);
  }
}

TEST_CASE("broken JSON is refused") {
  const std::string text = GENERATE("", "{", "[1,]", "{\"a\" 1}", "01", "1 2", "\"a\nb\"",
                                    "\"\\x\"", "\"\xff\"", "tru", "[\"]", "1e999", "+1");
  CAPTURE(text);
  CHECK_THROWS_AS(parse_json(text), InputError);
}

TEST_CASE("short texts are copied, ordered and searched as the library does it") {
  Rng rng(2);
  for (int round = 0; round < 3000; ++round) {
    const std::string words = text_of(rng, "aaab \xe9", 60);
    const std::string other = words.substr(0, rng.below(40)) + text_of(rng, "ab\xe9", 3);
    const std::string word = text_of(rng, "aab", 3);
    std::string copy(words.size(), '-');
    copy_text(words, copy.data());
    REQUIRE(copy == words);
    REQUIRE(TextLess()(words, other) == (words < other));
    REQUIRE(has_word(words, word) ==
            (!word.empty() && std::ranges::count(split(words, " "), word) > 0));
  }
  CHECK(cat(INT64_MIN, ' ', UINT64_MAX, ' ', 0) == "-9223372036854775808 18446744073709551615 0");
  CHECK(cat('<', std::string(2000, 'x'), '>') == '<' + std::string(2000, 'x') + '>');
}

TEST_CASE("sort_stably keeps equal items in order") {
  Rng rng(3);
  std::vector<std::pair<std::uint32_t, int>> items;
  items.reserve(200);
  for (int i = 0; i < 200; ++i) items.emplace_back(rng.below(10), i);
  sort_stably(items, {}, [](const auto& item) { return item.first; });
  CHECK(std::ranges::is_sorted(items));
}

}  // namespace
}  // namespace schedscope::test
