#include "support/rig.h"

namespace schedscope::test {
namespace {

Quantity quantity(std::string_view text) {
  const auto parsed = Quantity::parse(text);
  REQUIRE(parsed);
  return *parsed;
}

TEST_CASE("quantities are exact in every spelling") {
  CHECK(quantity("1.5Gi").units() == 1'610'612'736);
  CHECK(quantity("129e6").units() == 129'000'000);
  CHECK(quantity("1E").units() == 1'000'000'000'000'000'000);
  CHECK(quantity("1E3") == quantity("1k"));
  CHECK(quantity(".1").millis() == 100);
  CHECK(quantity("+5.").millis() == 5000);
  CHECK(quantity("0.1") + quantity("0.2") == quantity("300m"));
  CHECK(quantity("9007199254740993").units() == 9'007'199'254'740'993);
}

TEST_CASE("quantities round up, and stop at the end of 64 bits") {
  CHECK(quantity("1.0001").millis() == 1001);
  CHECK(quantity("400m").units() == 1);
  CHECK(quantity("1e-999999999999").millis() == 1);
  CHECK(quantity("100Ei").units() == INT64_MAX);
  CHECK(quantity("1e999999999999").is_capped());
  CHECK(quantity("1E").millis() == INT64_MAX);
}

TEST_CASE("what is not a quantity is refused") {
  for (const char* text : {"", "1GB", "1K", "1 Gi", "1,5", "1.2.3", "1ki", "1e", "0x10", "1Gi1"}) {
    CAPTURE(text);
    CHECK_FALSE(Quantity::parse(text));
  }
}

TEST_CASE("amounts are spelt short and exact") {
  CHECK(format_millis(2000) == "2");
  CHECK(format_millis(1500) == "1500m");
  CHECK(format_bytes(quantity("1.5Gi").units()) == "1536Mi");
  CHECK(format_bytes(3'000'000'000) == "3G");
  CHECK(format_bytes(0) == "0");
}

TEST_CASE("durations and timestamps read and print as Go's do") {
  CHECK(parse_duration("1h2m3.5s") == 3'723'500);
  CHECK(parse_duration("1us") == 1);
  for (const char* text : {"", "10", "-1s", "s", "1d", "9999999999999h"})
    CHECK_FALSE(parse_duration(text));
  CHECK(format_duration(90'000) == "1m30s");
  CHECK(format_duration(1500) == "1.5s");
  CHECK(format_duration(0) == "0s");
  CHECK(parse_timestamp("2024-02-29T01:00:00.5+01:00") == 1'709'164'800);
  CHECK(format_timestamp(1'709'164'800) == "2024-02-29T00:00:00Z");
  CHECK_FALSE(parse_timestamp("2023-02-29T00:00:00Z"));
}

}  // namespace
}  // namespace schedscope::test
