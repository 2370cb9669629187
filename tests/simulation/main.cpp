// `simulate [STEPS [FIRST_SEED]]`: plays one seed after another until it has made that many steps.

#include <ctime>
#include <fstream>
#include <iostream>

#include "simulation/simulation.h"

int main(int count, char** words) {
  using namespace schedscope;
  constexpr int kStepsInRun = 200;
  const auto steps = parse_integer(count > 1 ? words[1] : "1000000");
  const auto first = parse_integer(count > 2 ? words[2] : "0");
  if (!steps || !first) {
    std::cerr << "Give the number of steps, and then the first seed.\n";
    return 2;
  }
  simulation::Counts counts;
  std::int64_t seed = *first;
  int findings = 0;
  for (; counts.steps < *steps && findings < 10; ++seed) {
    const auto finding = simulation::simulate(seed, kStepsInRun, counts);
    if (!finding) continue;
    ++findings;
    const std::string file = cat("seed-", seed, ".json");
    std::ofstream(file) << finding->scenario << '\n';
    std::cout << cat("Seed ", seed, " (", file, ") breaks this: ", finding->broken) << '\n'
              << std::flush;
  }
  std::cout << cat("Seeds ", *first, " to ", seed - 1, ": ", counts.steps, " steps, ", counts.moves,
                   " moves, ", counts.decisions, " decisions (", counts.placements, " placements, ",
                   counts.preemptions, " preemptions), ", counts.seeks, " seeks, ", counts.loops,
                   " runs left in a loop and ", findings, " findings in ",
                   std::clock() / CLOCKS_PER_SEC, " s of CPU time\n");
  std::cout << cat(counts.wake_ups.due, " wake-ups were due. Of those, Kubernetes misses:\n");
  for (const auto& [why, times] : counts.wake_ups.missed) std::cout << cat(times, '\t', why, '\n');
  return findings == 0 ? 0 : 1;
}
