//===- StringFunction.cpp - A perfect hash of byte strings ----------------===//

#include "PerfectHash/StringFunction.h"
#include "PerfectHash/Evaluator.h"
#include "PerfectHash/Program.h"

using namespace perfecthash;
using std::to_string;

Result<StringFunction>
StringFunction::build(const std::vector<std::string_view> &Keys,
                      const SearchOptions &Options, bool IgnoreCase) {
  Result<StringHash> Hash =
      StringHash::build(Keys, Options, IgnoreCase, StringHash::Storage::Words);
  if (!Hash)
    return Hash.error();
  StringFunction F(std::move(*Hash));
  F.storeKeys(Keys);

  for (size_t Position = 0; Position != Keys.size(); ++Position)
    if (F.lookup(Keys[Position]) != static_cast<int32_t>(Position))
      return Error{"the function misses the key at position " +
                   to_string(Position)};
  return F;
}

void StringFunction::storeKeys(const std::vector<std::string_view> &Keys) {
  const StringReader &Reader = Hash.reader();
  constexpr uint64_t NoKey = lowMask(32);
  std::vector<uint64_t> Owners = Hash.getOwners(Keys, NoKey);
  std::vector<uint64_t> Starts(Keys.size());
  for (size_t Position = 0; Position != Keys.size(); ++Position)
    if (Keys[Position].size() > MaxShortString) {
      Starts[Position] = LongText.size();
      LongText += normalizeCase(Keys[Position], ignoresCase());
    }

  std::vector<uint64_t> AllWords;
  std::vector<uint64_t> AllLengths;
  std::vector<uint64_t> Offsets;
  for (uint64_t Owner : Owners) {
    size_t Position = Owner == NoKey ? 0 : Owner;
    std::string_view Key = Keys[Position];
    Offsets.push_back(Starts[Position]);
    StringEvaluator E(Key.data());
    auto Read = Reader.readWords(E, {Key.size(), 64});
    for (unsigned I = 0; I != Reader.numWords(); ++I)
      AllWords.push_back(Read[I].Bits);
    AllLengths.push_back(Key.size());
  }
  Owners.push_back(NoKey);
  Words = Table::narrowest("words", AllWords, 64);
  Lengths = Table::narrowest("lengths", AllLengths, 64);
  Positions = Table::narrowest("positions", Owners, 32);
  LongOffsets = Table::narrowest("offsets", Offsets, 64);
}

int32_t StringFunction::lookup(std::string_view Query) const {
  StringEvaluator E(Query.data());
  auto [Slot, Hit, Index] = probe(E, {Query.size(), 64});
  if (Query.size() > MaxShortString && Hit.Bits) {
    std::string_view Key(&LongText[LongOffsets[Slot.Bits]], Query.size());
    if (findMismatch(Query, Key, ignoresCase()) != Query.size())
      return -1;
  }
  return static_cast<int32_t>(Positions[Index.Bits]);
}

size_t StringFunction::tableBytes() const {
  Program P;
  Program::Value Index = probe(P, P.input(64)).Index;
  size_t Bytes = Positions.bytes();
  for (unsigned Id : P.tablesReadBy(P.liveSteps({Index})))
    Bytes += P.tables()[Id].bytes();
  return hasLongKeys() ? Bytes + LongText.size() + LongOffsets.bytes() : Bytes;
}
