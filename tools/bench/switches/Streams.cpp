//===- Streams.cpp - Sequences of keys to look up -------------------------===//

#include "Streams.h"
#include <algorithm>
#include <fstream>
#include <iterator>
#include <random>
#include <set>

using namespace bench;

KeySet bench::readKeySet(const std::string &Path) {
  KeySet Set;
  std::ifstream In(Path);
  In >> Set.Width;
  Set.Keys.assign(std::istream_iterator<uint64_t>(In), {});
  In.clear();
  In.ignore();
  Set.Misses.assign(std::istream_iterator<uint64_t>(In), {});
  return Set;
}

/// Misses lie beside real keys, so that one range check cannot reject them.
static std::vector<uint64_t> findNearMisses(const KeySet &Set) {
  constexpr int Reach = 8;
  std::set<uint64_t> Near;
  for (uint64_t Key : Set.Keys)
    for (int Offset = -Reach; Offset <= Reach; ++Offset)
      Near.insert((Key + Offset) & (UINT64_MAX >> (64 - Set.Width)));
  for (uint64_t Key : Set.Keys)
    Near.erase(Key);
  return {Near.begin(), Near.end()};
}

template <typename NextFn> static std::vector<uint64_t> generate(NextFn Next) {
  std::vector<uint64_t> Stream(StreamLength);
  for (size_t I = 0; I != Stream.size(); ++I)
    Stream[I] = Next(I);
  return Stream;
}

/// The key of rank R comes up in proportion to 1/R. Ranks are drawn by lot.
static std::vector<uint64_t> makeZipfStream(std::vector<uint64_t> Keys,
                                            std::mt19937_64 &Random) {
  std::shuffle(Keys.begin(), Keys.end(), Random);
  std::vector<double> Weights;
  for (size_t Rank = 1; Rank <= Keys.size(); ++Rank)
    Weights.push_back(1.0 / Rank);
  std::discrete_distribution<size_t> Index(Weights.begin(), Weights.end());
  return generate([&](size_t) { return Keys[Index(Random)]; });
}

std::vector<uint64_t> bench::makeStream(const KeySet &Set,
                                        const std::string &Name) {
  const std::vector<uint64_t> &Keys = Set.Keys;
  if (Keys.empty())
    return {};
  std::mt19937_64 Random(Keys.size());
  auto Pick = [&](const std::vector<uint64_t> &From) {
    return From[Random() % From.size()];
  };

  if (Name == "uniform")
    return generate([&](size_t) { return Pick(Keys); });
  if (Name == "zipf")
    return makeZipfStream(Keys, Random);
  if (Name == "cyclic")
    return generate([&](size_t I) { return Keys[I % Keys.size()]; });
  if (Name == "constant")
    return std::vector<uint64_t>(StreamLength, Pick(Keys));
  if (Name == "scan")
    return generate([](size_t I) { return I % 5000; });

  std::vector<uint64_t> Misses =
      Set.Misses.empty() ? findNearMisses(Set) : Set.Misses;
  if (Misses.empty())
    return {};
  if (Name == "half")
    return generate([&](size_t) { return Pick(Random() & 1 ? Keys : Misses); });
  if (Name == "miss")
    return generate([&](size_t) { return Pick(Misses); });
  return {};
}
