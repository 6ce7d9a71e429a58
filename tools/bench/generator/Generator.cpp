//===- Generator.cpp - PerfectHash beside cmph ----------------------------===//
//
// Usage: bench-generator race|shapes|once COUNT
// Prints tab-separated rows, which suites/generator.py makes into tables.
//
//===----------------------------------------------------------------------===//

#include "PerfectHash/KeyIndex.h"
#include "Timing.h"
#include <cmph.h>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>

using namespace perfecthash;
using Keys = std::vector<uint64_t>;

namespace {

struct Space {
  double Slots;
  /// The bits that give a key's slot, and those of all tables.
  double SlotBits, AllBits;
};

/// A function that was built.
struct Built {
  /// Sizes are added up later, outside the timing.
  std::function<Space()> GetSpace;
  /// Each gives the sum of the queries' slots, or of their positions. cmph has
  /// no Find: it stores no keys, and cannot tell a miss.
  std::function<uint64_t(const Keys &)> Slot, Find;
};

struct Contender {
  const char *Name;
  std::function<Built(Keys &)> Build;
};

} // namespace

[[noreturn]] static void fail(const std::string &Message) {
  std::fprintf(stderr, "bench-generator: %s\n", Message.c_str());
  std::exit(1);
}

template <class LookupFn> static auto sumOf(LookupFn Lookup) {
  return [Lookup](const Keys &Queries) {
    uint64_t Sum = 0;
    for (const uint64_t &Query : Queries)
      Sum += Lookup(Query);
    return Sum;
  };
}

static Built buildOurs(const Keys &Set, const SearchOptions &Options) {
  Result<KeyIndex> Index = KeyIndex::build(Set, Options);
  if (!Index)
    fail(Index.error().Message);
  auto GetSpace = [Index = *Index] {
    return Space{double(Index.numSlots()), 8.0 * Index.slotTableBytes(),
                 8.0 * Index.bytes()};
  };
  auto Slot = [Index = *Index](uint64_t Key) { return Index.slotOf(Key); };
  auto Find = [Index = *Index](uint64_t Key) { return Index.find(Key); };
  return {GetSpace, sumOf(Slot), sumOf(Find)};
}

static Built buildCmph(Keys &Set, CMPH_ALGO Algorithm) {
  constexpr unsigned KeySize = sizeof(uint64_t);
  cmph_io_adapter_t *Source = cmph_io_struct_vector_adapter(
      Set.data(), KeySize, 0, KeySize, Set.size());
  cmph_config_t *Config = cmph_config_new(Source);
  cmph_config_set_algo(Config, Algorithm);
  // cmph gives up after a few attempts, each seeded by rand().
  cmph_t *Raw = nullptr;
  for (unsigned Attempt = 0; !Raw && Attempt != 10; ++Attempt)
    Raw = cmph_new(Config);
  cmph_config_destroy(Config);
  cmph_io_struct_vector_adapter_destroy(Source);
  if (!Raw)
    fail("cmph found no function");

  std::shared_ptr<cmph_t> Hash(Raw, cmph_destroy);
  auto Slot = [Hash](const uint64_t &Key) {
    return cmph_search(Hash.get(), reinterpret_cast<const char *>(&Key),
                       KeySize);
  };
  auto GetSpace = [Hash] {
    double Bits = 8.0 * cmph_packed_size(Hash.get());
    return Space{double(cmph_size(Hash.get())), Bits, Bits};
  };
  return {GetSpace, sumOf(Slot), nullptr};
}

static std::vector<Contender> getContenders() {
  auto Ours = [](std::optional<Method> Only, bool Minimal, bool PreferSize) {
    return
        [=](Keys &Set) { return buildOurs(Set, {Only, Minimal, PreferSize}); };
  };
  auto Cmph = [](CMPH_ALGO Algorithm) {
    return [=](Keys &Set) { return buildCmph(Set, Algorithm); };
  };
  return {{"default", Ours(std::nullopt, false, false)},
          {"size-first", Ours(std::nullopt, false, true)},
          {"minimal", Ours(std::nullopt, true, false)},
          {"chm", Ours(Method::Chm, false, false)},
          {"cmph CHM", Cmph(CMPH_CHM)},
          {"cmph BDZ", Cmph(CMPH_BDZ)},
          {"cmph BDZ_PH", Cmph(CMPH_BDZ_PH)},
          {"cmph CHD", Cmph(CMPH_CHD)},
          {"cmph CHD_PH", Cmph(CMPH_CHD_PH)}};
}

/// \p Count keys from \p GetKey, which is given their numbers.
template <class KeyFn> static Keys makeKeys(size_t Count, KeyFn GetKey) {
  Keys Set(Count);
  for (size_t I = 0; I != Count; ++I)
    Set[I] = GetKey(I);
  return Set;
}

static void raceCmph(size_t Count, std::mt19937_64 &Rng) {
  // Several sets even out the luck of the search, and are too much for a
  // branch predictor to learn.
  std::vector<Keys> Sets(Count < 10'000 ? 64 : Count < 500'000 ? 8 : 2);
  for (Keys &Set : Sets)
    Set = makeKeys(Count, [&](size_t) { return Rng(); });
  std::vector<Contender> Contenders = getContenders();
  std::vector<Built> Functions(Contenders.size());
  // Each contender builds its functions in a row, and keeps the last.
  auto Build = [&](size_t Run) {
    size_t I = Run / Sets.size();
    Functions[I] = Contenders[I].Build(Sets[Run % Sets.size()]);
  };
  std::vector<double> RunTimes = bench::race(Contenders.size() * Sets.size(),
                                             Build, Count < 500'000 ? 5 : 3);
  std::vector<double> BuildTimes(Contenders.size());
  for (size_t Run = 0; Run != RunTimes.size(); ++Run)
    BuildTimes[Run / Sets.size()] += RunTimes[Run];

  uint64_t SumOfPositions = 0;
  Keys Queries = makeKeys(1 << 20, [&](size_t) {
    size_t Position = Rng() % Count;
    SumOfPositions += Position;
    return Sets.back()[Position];
  });
  auto Slot = [&](size_t I) { bench::keep(Functions[I].Slot(Queries)); };
  auto Find = [&](size_t I) {
    if (Functions[I].Find && Functions[I].Find(Queries) != SumOfPositions)
      fail("a key was not found");
  };
  std::vector<double> SlotTimes = bench::race(Contenders.size(), Slot, 5);
  std::vector<double> FindTimes = bench::race(Contenders.size(), Find, 5);

  for (size_t I = 0; I != Contenders.size(); ++I) {
    const Built &F = Functions[I];
    Space Used = F.GetSpace();
    std::printf("%s\t%f\t%f\t%f\t%f\t%f\t%f\n", Contenders[I].Name,
                BuildTimes[I] / double(Count * Sets.size()),
                SlotTimes[I] / double(Queries.size()),
                F.Find ? FindTimes[I] / double(Queries.size()) : 0,
                Used.Slots / double(Count), Used.SlotBits / double(Count),
                Used.AllBits / double(Count));
  }
}

static void raceShapes(size_t Count, std::mt19937_64 &Rng) {
  unsigned TopShift = 64 - log2Ceil(Count);
  // A progression alone is reversible's, with no search; an outlier spoils it.
  std::pair<const char *, std::function<uint64_t(uint64_t)>> Shapes[] = {
      {"random", [&](uint64_t) { return Rng(); }},
      {"stride 100", [](uint64_t I) { return 100 * I; }},
      {"stride 100, one outlier", [](uint64_t I) { return I ? 100 * I : 1; }},
      {"high bits", [&](uint64_t I) { return I << TopShift; }},
      {"high bits, one outlier",
       [&](uint64_t I) { return I << TopShift | !I; }},
      {"grid", [](uint64_t I) { return (I / 1000) << 32 | I % 1000; }},
      {"squares", [](uint64_t I) { return I * I; }}};
  std::vector<Keys> Sets;
  for (const auto &Shape : Shapes)
    Sets.push_back(makeKeys(Count, Shape.second));
  auto Build = [&](size_t I) { buildOurs(Sets[I], {}); };
  std::vector<double> Times = bench::race(Sets.size(), Build, 3);
  for (size_t I = 0; I != Sets.size(); ++I)
    std::printf("%s\t%f\n", Shapes[I].first, Times[I] / double(Count));
}

static void buildOnce(size_t Count, std::mt19937_64 &Rng) {
  Keys Set = makeKeys(Count, [&](size_t) { return Rng(); });
  auto Build = [&](size_t) { buildOurs(Set, {}); };
  double Time = bench::race(1, Build, 1)[0];
  std::printf("random\t%f\n", Time / double(Count));
}

int main(int Argc, char **Argv) {
  std::string Mode = Argc == 3 ? Argv[1] : "";
  auto *Run = Mode == "race"     ? raceCmph
              : Mode == "shapes" ? raceShapes
              : Mode == "once"   ? buildOnce
                                 : nullptr;
  size_t Count = Run ? std::strtoull(Argv[2], nullptr, 10) : 0;
  if (Count < 2)
    fail("usage: bench-generator race|shapes|once COUNT");
  std::mt19937_64 Rng(Count);
  Run(Count, Rng);
}
