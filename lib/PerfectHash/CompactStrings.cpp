//===- CompactStrings.cpp - A small C lookup of strings -------------------===//

#include "PerfectHash/CompactStrings.h"
#include <algorithm>

using namespace perfecthash;
using std::string;

/// The words before this offset are compared whatever the string's length. With
/// the last two, they cover 16 bytes more.
static size_t getFixedEnd(const StringReader &Reader) {
  return std::clamp<size_t>((Reader.maxLength() + 15) / 16 * 16, 32, 64) - 16;
}

CompactStrings::CompactStrings(StringHash Hash,
                               const std::vector<std::string_view> &Keys)
    : Hash(std::move(Hash)), Keys(Keys, 16, getFixedEnd(this->Hash.reader())) {
  std::vector<uint64_t> Owners = this->Hash.getOwners(Keys, 0);
  auto MakeColumn = [&](const char *Name, auto GetEntry) {
    std::vector<uint64_t> Entries(Owners.size());
    std::transform(Owners.begin(), Owners.end(), Entries.begin(), GetEntry);
    return Table::narrowest(Name, Entries, 64);
  };
  Positions = Table::narrowest("positions", Owners, 32);
  Starts =
      MakeColumn("starts", [&](size_t I) { return this->Keys.startOf(I); });
  Lengths = MakeColumn("lengths", [&](size_t I) { return Keys[I].size(); });
  for (std::string_view Key : Keys)
    MinLength = std::min(MinLength, Key.size());
  if (MinLength < 8)
    Unread = MakeColumn("unread", [&](size_t I) {
      return 64 - 8 * this->Hash.reader().countEndBytes(Keys[I].size());
    });
}

Result<CompactStrings>
CompactStrings::build(const std::vector<std::string_view> &Keys,
                      const SearchOptions &Options, bool IgnoreCase) {
  Result<StringHash> Hash =
      StringHash::build(Keys, Options, IgnoreCase, StringHash::Storage::Text);
  if (!Hash)
    return Hash.error();
  return CompactStrings(std::move(*Hash), Keys);
}

std::vector<Program::Value> CompactStrings::Operands::all() const {
  std::vector<Program::Value> All = Middle;
  All.insert(All.end(), {Position, Start, Length, NumUnread, Head, Tail});
  return All;
}

CompactStrings::Operands CompactStrings::record(Program &P) const {
  const StringReader &Reader = Hash.reader();
  Program::Value Length = P.input(64);
  auto Words = Reader.readWords(P, Length);
  Program::Value Slot = Hash.slot(P, Words, Length);
  auto [Head, Tail] = Reader.getEnds(P, Words);
  Operands O{P.load(Positions, Slot, 32),
             P.load(Starts, Slot, 64),
             P.load(Lengths, Slot, 64),
             Unread.size() ? P.load(Unread, Slot, 32) : P.constant(0, 32),
             Head,
             Tail,
             {}};
  if (Reader.numWords() > 2)
    O.Middle = {P.constant(8, 64), Words[2]};
  if (Reader.numWords() > 3)
    O.Middle.insert(O.Middle.end(),
                    {P.sub(O.Length, P.constant(16, 64)), Words[3]});
  for (size_t Offset = 16; Offset != getFixedEnd(Reader); Offset += 16)
    for (Program::Value Part : Reader.readPair(P, Length, Offset))
      O.Middle.push_back(Part);
  return O;
}

size_t CompactStrings::tableBytes() const {
  Program P;
  return numSlots() ? Keys.textBytes() + P.bytesReadFor(record(P).all()) : 0;
}

/// A function that loads eight bytes as \p Reader does.
static string toWordFunction(const string &Name, const StringReader &Reader) {
  Program P;
  Program::Value Folded = foldCase(P, P.input(64), Reader.folding());
  return toCFunctionHead("uint64_t " + Name + "(const char *at)") +
         toCWordLoad("word", "(const uint8_t *)at", 64) +
         toCStatements(P, {Folded}, {"word"}) + "  return " +
         toCExpression(P, Folded) + ";\n}\n\n";
}

void CompactStrings::writeC(const string &Name, const TextSink &Sink) const {
  string Head =
      toCFunctionHead("int32_t " + Name + "(const char *s, size_t n)");
  if (!numSlots())
    return Sink(Head + "  (void)s;\n  (void)n;\n  return -1;\n}\n");

  Program P;
  Operands O = record(P);
  auto Get = [&](Program::Value V) { return toCExpression(P, V); };
  string Word = Name + "_key_word";
  Sink(toWordFunction(Word, Hash.reader()) + Head);
  writeCStatements(P, O.all(), {"n"}, Sink);
  auto Compare = [&](const string &Offset, Program::Value Read) {
    return "(" + Word + "(key + (int64_t)" + Offset + ") ^ " + Get(Read) + ")";
  };
  Sink("  const char *const key = " + Name + "_key(0) + " + Get(O.Start) +
       ";\n");
  Sink("  uint64_t differs = 0;\n");
  for (size_t I = 0; I != O.Middle.size(); I += 2)
    Sink("  differs |= " + Compare(Get(O.Middle[I]), O.Middle[I + 1]) + ";\n");
  if (!O.Middle.empty() && MinLength < 16)
    Sink("  differs &= 0 - (uint64_t)(n >= 16);\n");
  Sink("  differs |= n ^ " + Get(O.Length) + ";\n");
  Sink("  differs |= " + Compare("0", O.Head) + " << " + Get(O.NumUnread) +
       ";\n");
  Sink("  differs |= " + Compare(Get(O.Length) + " - 8", O.Tail) + " >> " +
       Get(O.NumUnread) + ";\n");
  if (size_t End = getFixedEnd(Hash.reader());
      Hash.reader().maxLength() > End + 16)
    Sink("  for (size_t at = " + std::to_string(End) +
         "; at + 16 < n && !differs; at += 8)\n"
         "    differs |= " +
         Word + "(key + at) ^ " + Word + "(s + at);\n");
  // With only the empty key, nothing is read.
  Sink("  (void)s;\n  return (int32_t)" + Get(O.Position) +
       " | -(int32_t)(differs != 0);\n}\n");
}
