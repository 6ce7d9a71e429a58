//===- Race.cpp - Times string lookups side by side -----------------------===//
//
//   bench-strings STREAM LIBRARY...
//
// STREAM has a token on each line, and each LIBRARY has the loop of Loop.c.
// Prints the nanoseconds per lookup of each, if all give the same results.
//
//===----------------------------------------------------------------------===//

#include "Timing.h"
#include <cstdint>
#include <dlfcn.h>
#include <fstream>
#include <iostream>
#include <string>

using Loop = uint64_t(const char *, const uint32_t *, size_t);

int main(int argc, char **argv) {
  std::string Text;
  std::vector<uint32_t> Starts = {0};
  std::ifstream Stream(argc > 2 ? argv[1] : "");
  for (std::string Token; std::getline(Stream, Token);) {
    Text.append(Token).push_back('\0');
    Starts.push_back(Text.size());
  }
  size_t Count = Starts.size() - 1;
  if (!Count) {
    std::cerr << "usage: bench-strings STREAM LIBRARY...\n";
    return 1;
  }

  std::vector<Loop *> Loops;
  auto Run = [&](size_t I) {
    return Loops[I](Text.data(), Starts.data(), Count);
  };
  uint64_t Expected = 0;
  for (int I = 2; I != argc; ++I) {
    void *Library = dlopen(argv[I], RTLD_NOW);
    void *Symbol = Library ? dlsym(Library, "run") : nullptr;
    if (!Symbol) {
      std::cerr << dlerror() << '\n';
      return 1;
    }
    Loops.push_back(reinterpret_cast<Loop *>(Symbol));
    uint64_t Sum = Run(Loops.size() - 1);
    if (Loops.size() == 1)
      Expected = Sum;
    if (Sum != Expected) {
      std::cerr << argv[I] << " and " << argv[2] << " disagree\n";
      return 1;
    }
  }

  for (double Time : bench::raceLookups(Loops.size(), Run))
    std::cout << Time / static_cast<double>(Count) << '\n';
}
