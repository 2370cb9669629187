// Each shortcut against the plain way of doing the same.

#include "base/short_text.h"
#include "base/sort.h"
#include "framework/score_math.h"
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

TEST_CASE("a percentage by multiplication is that by division") {
  for (const std::int64_t whole : {1, 3, 7, 100, 65'537, (1 << 20) - 1, 1 << 20, 1 << 30}) {
    for (std::int64_t hundredths = 0; hundredths <= 100; ++hundredths) {
      const std::int64_t part = whole * hundredths / 100;
      REQUIRE(PercentOf(whole)(part) == part * 100 / whole);
      REQUIRE(PercentOf(whole)(whole - part) == (whole - part) * 100 / whole);
    }
  }
}

Story uneven_cluster(const std::string& settings) {
  Rng rng(4);
  const auto amounts = [&](std::uint32_t most) {
    const std::uint32_t cpu = 1 + rng.below(most);
    return cat(R"({"cpu":")", cpu, R"(m","memory":")", 1 + rng.below(most), R"(Mi"})");
  };
  Story story{.settings = settings};
  for (int i = 0; i < 151; ++i) {
    story.cluster.push_back(
        node(cat('n', i)).with(cat(R"({"status":{"allocatable":)", amounts(9000), "}}")));
  }
  for (int i = 0; i < 12; ++i) {
    story.cluster.push_back(
        pod(cat('p', i))
            .spec(cat(R"({"containers":[{"name":"a","image":"a","resources":{"requests":)",
                      amounts(1500), "}}]}")));
  }
  return story;
}

TEST_CASE("scores with SIMD are those of the long way, on every platform") {
  const std::string strategy = GENERATE("LeastAllocated", "MostAllocated");
  // Only cpu and then memory is the usual case.
  const auto play = [&](std::string_view first, std::string_view second) {
    const std::string resources = cat(R"("resources":[{"name":")", first,
                                      R"(","weight":1},{"name":")", second, R"(","weight":1}])");
    return Rig(uneven_cluster(
        cat(R"({"scheduler":{"profiles":[{"pluginConfig":[)",
            R"({"name":"NodeResourcesFit","args":{"scoringStrategy":{"type":")", strategy, "\",",
            resources, R"(}}},{"name":"NodeResourcesBalancedAllocation","args":{)", resources,
            "}}]}]}}")));
  };
  const Json scores = play("cpu", "memory").column("attempt", "", "scores");
  REQUIRE(scores.size() == 12);
  CHECK(scores == play("memory", "cpu").column("attempt", "", "scores"));
  // The native and the WebAssembly build are held to one digest, and so to each other.
  CHECK(stable_hash(scores.dump()) ==
        (strategy == "LeastAllocated" ? 0xc0ffe1a8e0d0e769U : 0x414f346e849db85U));
}

}  // namespace
}  // namespace schedscope::test
