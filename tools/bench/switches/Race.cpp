//===- Race.cpp - Times builds of one switch against each other -----------===//
//
// usage: bench-race KEYS LOOP STREAM,... LIBRARY...
//
// Prints a line for each stream, with the nanoseconds per key that the function
// LOOP takes in each library. It fails if the libraries' results differ.
//
//===----------------------------------------------------------------------===//

#include "Streams.h"
#include "Timing.h"
#include <cstdlib>
#include <dlfcn.h>
#include <iostream>
#include <sstream>

using namespace bench;

using LoopFn = uint64_t (*)(const void *Keys, size_t Count);

[[noreturn]] static void fail(const std::string &Message) {
  std::cerr << "bench-race: " << Message << '\n';
  std::exit(1);
}

static LoopFn findLoop(const char *Library, const char *Name) {
  void *Handle = dlopen(Library, RTLD_NOW | RTLD_LOCAL);
  void *Loop = Handle ? dlsym(Handle, Name) : nullptr;
  if (!Loop)
    fail(dlerror());
  return reinterpret_cast<LoopFn>(Loop);
}

namespace {
struct Contender {
  std::string Library;
  LoopFn Checksum;
  LoopFn Loop;
};
} // namespace

template <typename KeyT>
static void timeStream(const std::vector<uint64_t> &Stream,
                       const std::vector<Contender> &Contenders) {
  const std::vector<KeyT> Keys(Stream.begin(), Stream.end());
  auto Run = [&](LoopFn Loop) { return Loop(Keys.data(), Keys.size()); };

  uint64_t Expected = Run(Contenders[0].Checksum);
  for (size_t I = 1; I != Contenders.size(); ++I)
    if (Run(Contenders[I].Checksum) != Expected)
      fail(Contenders[I].Library + " gives other results");

  std::vector<uint64_t> Sums(Contenders.size());
  auto RunLoop = [&](size_t I) { Sums[I] = Run(Contenders[I].Loop); };
  std::vector<double> Times = raceLookups(Contenders.size(), RunLoop);
  for (size_t I = 0; I != Contenders.size(); ++I) {
    if (Sums[I] != Sums[0])
      fail(Contenders[I].Library + " gives another sum");
    std::cout << Times[I] / Keys.size() << ' ';
  }
  std::cout << '\n';
}

int main(int argc, char **argv) {
  if (argc < 5)
    fail("usage: bench-race KEYS LOOP STREAM,... LIBRARY...");
  KeySet Set = readKeySet(argv[1]);
  std::vector<Contender> Contenders;
  for (int I = 4; I != argc; ++I)
    Contenders.push_back(
        {argv[I], findLoop(argv[I], "checksum"), findLoop(argv[I], argv[2])});

  auto *Time = Set.Width == 8    ? timeStream<uint8_t>
               : Set.Width == 16 ? timeStream<uint16_t>
               : Set.Width == 32 ? timeStream<uint32_t>
                                 : timeStream<uint64_t>;
  std::istringstream Names(argv[3]);
  for (std::string Name; std::getline(Names, Name, ',');) {
    std::vector<uint64_t> Stream = makeStream(Set, Name);
    if (Stream.empty())
      fail(std::string(argv[1]) + " has no stream '" + Name + "'");
    Time(Stream, Contenders);
  }
}
