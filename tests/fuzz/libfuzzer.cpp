// libFuzzer's entry points: `fuzzer --target=NAME --seconds=N [libFuzzer's options]`. Its own
// limits go by the wall clock, so on a busy machine they would mean little; these go by CPU time.

#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <span>

#include "base/errors.h"
#include "base/text.h"
#include "fuzz/json_mutator.h"
#include "fuzz/targets.h"

namespace {

using namespace schedscope;

constexpr int kSecondsForOneInput = 30;

const fuzz::Target* target = nullptr;
std::int64_t seconds = INT64_MAX;

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// 0 if there is none, or it is too long.
std::size_t write_mutant(std::string_view text, std::string_view donor, Rng& rng,
                         std::span<std::uint8_t> out) {
  const std::string mutant = target->takes_json ? fuzz::mutate_json(text, donor, rng) : "";
  if (mutant.size() > out.size()) return 0;
  std::ranges::copy(mutant, out.begin());
  return mutant.size();
}

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(const int* count, char*** words) {
  for (const std::string_view word : std::span(*words, *count)) {
    if (word.starts_with("--seconds=")) seconds = parse_integer(split(word, "=")[1]).value();
    for (const fuzz::Target& known : fuzz::kTargets) {
      if (word == cat("--target=", known.name)) target = &known;
    }
  }
  require(target != nullptr, "--target names a target");
  std::signal(SIGVTALRM, [](int) { std::abort(); });
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const itimerval patience{.it_value = {.tv_sec = kSecondsForOneInput}};
  setitimer(ITIMER_VIRTUAL, &patience, nullptr);
  target->check(as_text(data, size));
  if (const std::int64_t used = std::clock() / CLOCKS_PER_SEC; used >= seconds) {
    std::fprintf(stderr, "stat::cpu_seconds: %s\n", cat(used).c_str());
    std::raise(SIGUSR1);  // libFuzzer prints its figures and stops.
  }
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed) {
  Rng rng(seed);
  const std::string_view text = as_text(data, size);
  const std::size_t length = rng.below(4) == 0 ? 0 : write_mutant(text, text, rng, {data, room});
  return length > 0 ? length : LLVMFuzzerMutate(data, size, room);
}

std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                      const std::uint8_t* other, std::size_t other_size,
                                      std::uint8_t* out, std::size_t room, unsigned seed) {
  Rng rng(seed);
  return write_mutant(as_text(data, size), as_text(other, other_size), rng, {out, room});
}
}
