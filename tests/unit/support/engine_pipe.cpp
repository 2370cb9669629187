#include <iostream>

#include "wire/engine.h"

int main() {
  schedscope::Engine engine;
  for (std::string line; std::getline(std::cin, line);) std::cout << engine.request(line) << '\n';
}
