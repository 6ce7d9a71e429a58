//===- KeyIndex.cpp - Look keys up at run time ----------------------------===//

#include "PerfectHash/KeyIndex.h"
#include "Slots.h"
#include <algorithm>

using namespace perfecthash;

size_t KeyIndex::partOf(uint64_t Key) const {
  auto After = std::upper_bound(
      Parts.begin() + 1, Parts.end(), Key,
      [](uint64_t Key, const Part &P) { return Key < P.Start; });
  return After - Parts.begin() - 1;
}

/// The positions of \p P, whose keys are the \p Members of all \p NumKeys.
static Table renumber(const Piece &P, const std::vector<uint32_t> &Members,
                      size_t NumKeys) {
  Table::Builder Positions = makePositions(P.Hash.numSlots(), NumKeys);
  for (size_t Slot = 0; Slot != P.Hash.numSlots(); ++Slot)
    if (uint64_t Own = P.Positions.size() ? P.Positions[Slot] : Slot;
        Own < Members.size())
      Positions.set(Slot, Members[Own]);
  return Positions.finish();
}

Result<KeyIndex> KeyIndex::build(const std::vector<uint64_t> &Keys,
                                 SearchOptions Options) {
  Options.NeedsSlots = true;
  Result<std::vector<Piece>> Pieces = partition(Keys, 64, Options);
  if (!Pieces)
    return Pieces.error();

  KeyIndex Index;
  for (const Piece &P : *Pieces)
    Index.Parts.push_back({P, uint32_t(Index.numSlots())});
  if (Index.Parts.size() == 1) {
    const Part &Whole = Index.Parts[0];
    if (const auto *F = std::get_if<Jenkins>(&Whole.Hash.formula()))
      if (F->isUsual() && Whole.Positions.size())
        Index.Usual = F;
    return Index;
  }

  std::vector<std::vector<uint32_t>> Members(Index.Parts.size());
  for (size_t Position = 0; Position != Keys.size(); ++Position)
    Members[Index.partOf(Keys[Position])].push_back(Position);
  for (size_t Id = 0; Id != Members.size(); ++Id)
    Index.Parts[Id].Positions =
        renumber(Index.Parts[Id], Members[Id], Keys.size());
  return Index;
}

int32_t KeyIndex::findInAnyPart(uint64_t Key) const {
  if (Parts.empty())
    return -1;
  const Part &P = Parts[partOf(Key)];
  return P.Hash.specialize([&](const auto &F, auto Width) {
    Evaluator E;
    return P.find(F, E, {Key, Width}).Bits;
  });
}

uint32_t KeyIndex::slotInAnyPart(uint64_t Key) const {
  const Part &P = Parts[partOf(Key)];
  return P.FirstSlot + P.Hash.slotOf(Key);
}

size_t KeyIndex::numSlots() const {
  return Parts.empty() ? 0
                       : Parts.back().FirstSlot + Parts.back().Hash.numSlots();
}

size_t KeyIndex::bytes() const {
  size_t Sum = 0;
  for (const Part &P : Parts)
    Sum += P.Hash.tableBytes() + P.Positions.bytes();
  return Sum;
}

size_t KeyIndex::slotTableBytes() const {
  size_t Sum = 0;
  for (const Part &P : Parts)
    Sum += P.Hash.slotTableBytes();
  return Sum;
}

/// Writes the statements that look `key` up in the parts from \p First up to
/// \p End, as a tree of comparisons.
static void writeParts(const KeyIndex::Part *First, const KeyIndex::Part *End,
                       const TextSink &Sink) {
  Program P;
  if (End - First > 1) {
    const KeyIndex::Part *Middle = First + (End - First) / 2;
    Program::Value Bound = P.constant(Middle->Start, 64);
    Sink("  if (key < " + toCExpression(P, Bound) + ") {\n");
    writeParts(First, Middle, Sink);
    Sink("  } else {\n");
    writeParts(Middle, End, Sink);
    Sink("  }\n");
    return;
  }
  Program::Value Position = First->find(P, P.input(64));
  writeCStatements(P, {Position}, {"key"}, Sink);
  Sink("  return (int32_t)" + toCExpression(P, Position) + ";\n");
}

void KeyIndex::writeC(const std::string &Name, const TextSink &Sink) const {
  Sink(toCFunctionHead("int32_t " + Name + "(uint64_t key)"));
  if (Parts.empty())
    Sink("  (void)key;\n  return -1;\n");
  else
    writeParts(Parts.data(), Parts.data() + Parts.size(), Sink);
  Sink("}\n");
}
