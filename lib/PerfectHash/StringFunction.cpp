//===- StringFunction.cpp - A perfect hash of byte strings ----------------===//

#include "PerfectHash/StringFunction.h"
#include "PerfectHash/Evaluator.h"
#include "PerfectHash/Program.h"
#include <algorithm>
#include <numeric>
#include <unordered_map>

using namespace perfecthash;
using std::to_string;

Result<StringFunction>
StringFunction::build(const std::vector<std::string_view> &Keys,
                      const SearchOptions &Options, bool IgnoreCase,
                      StringHash::Storage Stored) {
  Result<StringHash> Hash =
      StringHash::build(Keys, Options, IgnoreCase, Stored);
  if (!Hash)
    return Hash.error();
  StringFunction F(std::move(*Hash));
  constexpr uint64_t NoKey = lowMask(32);
  bool HasRows = Stored == StringHash::Storage::Rows;
  std::vector<uint64_t> Owners = F.Hash.getOwners(Keys, HasRows ? 0 : NoKey);
  if (HasRows) {
    F.Rows = Table::narrowest("rows", Owners, 64);
    Owners.resize(Keys.size());
    std::iota(Owners.begin(), Owners.end(), 0);
  }
  std::vector<std::string_view> OfSlots;
  std::vector<uint64_t> Lengths;
  for (uint64_t Owner : Owners)
    Lengths.push_back(
        OfSlots.emplace_back(Keys[Owner == NoKey ? 0 : Owner]).size());
  Owners.push_back(NoKey);
  F.Positions = Table::narrowest("positions", Owners, 32);
  F.Lengths = Table::narrowest("lengths", Lengths, 64);
  if (Stored == StringHash::Storage::Text)
    F.storeUnread(Lengths);
  else
    F.storeWords(OfSlots);
  F.storeText(OfSlots);

  for (size_t Position = 0; Position != Keys.size(); ++Position)
    if (F.lookup(Keys[Position]) != static_cast<int32_t>(Position))
      return Error{"the function misses the key at position " +
                   to_string(Position)};
  return F;
}

void StringFunction::storeWords(const std::vector<std::string_view> &OfSlots) {
  const StringReader &Reader = Hash.reader();
  std::vector<uint64_t> AllWords;
  for (std::string_view Key : OfSlots) {
    StringEvaluator E(Key.data());
    auto Read = Reader.readWords(E, {Key.size(), 64});
    for (unsigned I = 0; I != Reader.numWords(); ++I)
      AllWords.push_back(Read[I].Bits);
  }
  Words = Table::narrowest("words", AllWords, 64);
}

void StringFunction::storeUnread(const std::vector<uint64_t> &KeyLengths) {
  if (std::all_of(KeyLengths.begin(), KeyLengths.end(),
                  [](uint64_t Length) { return Length >= 8; }))
    return;
  std::vector<uint64_t> Bits;
  for (size_t Length = 0; Length <= Hash.reader().maxLength(); ++Length)
    Bits.push_back(64 - 8 * Hash.reader().countEndBytes(Length));
  Unread = Table::narrowest("unread", Bits, 64);
}

void StringFunction::storeText(const std::vector<std::string_view> &OfSlots) {
  // Loads for a short key run over both of its ends. The empty key is one of
  // the zeros before the first.
  constexpr size_t Margin = 16;
  bool StoresAll = !Words.size();
  size_t First = StoresAll ? Margin + 1 : 0;
  std::vector<uint8_t> Bytes(First);
  std::vector<uint64_t> OfSlot;
  std::unordered_map<std::string_view, size_t> Placed = {
      {"", StoresAll ? Margin : 0}};
  for (std::string_view Key : OfSlots) {
    if (!StoresAll && Key.size() <= MaxShortString)
      Key = "";
    auto [Place, IsNew] = Placed.try_emplace(Key, Bytes.size());
    if (IsNew)
      for (char Byte : normalizeCase(Key, ignoresCase()))
        Bytes.push_back(Byte);
    OfSlot.push_back(Place->second);
  }
  Bytes.resize(Bytes.size() + (StoresAll ? Margin : 0));
  Text = Table::copyOf("text", Bytes, {1, /*IsSigned=*/false});
  Starts = Table::narrowest("starts", OfSlot, 64);
}

int32_t StringFunction::lookup(std::string_view Query) const {
  StringEvaluator E(Query.data());
  auto [Slot, Hit, Index] = probe(E, {Query.size(), 64});
  if (Query.size() > MaxShortString && Hit.Bits) {
    std::string_view Key(reinterpret_cast<const char *>(Text.data()) +
                             Starts[Slot.Bits],
                         Query.size());
    if (findMismatch(Query, Key, ignoresCase()) != Query.size())
      return -1;
  }
  return static_cast<int32_t>(Positions[Index.Bits]);
}

size_t StringFunction::tableBytes() const {
  Program P;
  Probe<Program::Value> Found = probe(P, P.input(64));
  std::vector<Program::Value> Results = {P.load(Positions, Found.Index, 32)};
  if (hasLongKeys())
    Results.push_back(P.loadText(Text, P.load(Starts, Found.Slot, 64)));
  return numSlots() ? P.bytesReadFor(Results) : Positions.bytes();
}
