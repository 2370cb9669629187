#include "base/paged_map.h"

#include <catch2/catch.hpp>
#include <map>

#include "base/rng.h"

namespace schedscope {
namespace {

using Paged = PagedMap<std::uint64_t, int>;
using Plain = std::map<std::uint64_t, int>;

bool agree(const Paged& paged, const Plain& plain) {
  return paged.size() == plain.size() && Plain(paged.begin(), paged.end()) == plain &&
         std::is_sorted(paged.begin(), paged.end());
}

TEST_CASE("a paged map does what std::map does, and its copies stay as they were") {
  const std::uint64_t keys = GENERATE(5, 300, 3000);
  Rng rng(keys);
  Paged paged;
  Plain plain;
  std::vector<std::pair<Paged, Plain>> copies;
  int wrong_searches = 0;
  for (int turn = 0; turn < 20'000; ++turn) {
    const std::uint64_t key = rng.next() % keys;
    // It fills and empties by turns.
    if (rng.next() % 10 < (turn / 5000 % 2 == 0 ? 2 : 9)) {
      paged.erase(key);
      plain.erase(key);
    } else if (turn % 2 == 0) {
      paged[key] += turn;
      plain[key] += turn;
    } else {
      paged.put(key, turn);
      plain[key] = turn;
    }
    const std::uint64_t sought = key + rng.next() % 2;
    const auto found = paged.lower_bound(sought);
    const auto expected = plain.lower_bound(sought);
    const bool is_right = expected == plain.end()
                              ? found == paged.end()
                              : found != paged.end() && found->first == expected->first;
    if (!is_right || (paged.find(sought) != paged.end()) != plain.contains(sought))
      ++wrong_searches;
    if (turn % 1000 == 999) copies.emplace_back(paged, plain);
  }
  CHECK(wrong_searches == 0);
  for (const auto& [copy, expected] : copies) CHECK(agree(copy, expected));
}

TEST_CASE("a write to a copy of a paged map unshares one page") {
  Paged original;
  for (std::uint64_t key = 0; key < 10'000; ++key) original[key] = 1;
  Paged copy = original;
  CHECK(original.size_apart_from(copy) == 0);
  copy[5000] = 2;
  CHECK(original.size_apart_from(copy) == 64);
  CHECK(original.size_apart_from({}) == 10'000);
}

TEST_CASE("a paged map refuses to be walked on once a key has come") {
  Paged map;
  map[1] = 1;
  auto at = map.begin();
  map[2] = 2;
  CHECK_THROWS_AS(++at, std::logic_error);
}

}  // namespace
}  // namespace schedscope
