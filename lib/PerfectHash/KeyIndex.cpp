//===- KeyIndex.cpp - Look keys up at run time ----------------------------===//

#include "PerfectHash/KeyIndex.h"
#include "PerfectHash/CSource.h"
#include "PerfectHash/Evaluator.h"
#include <algorithm>

using namespace perfecthash;

size_t KeyIndex::partOf(uint64_t Key) const {
  auto After = std::upper_bound(
      Parts.begin() + 1, Parts.end(), Key,
      [](uint64_t Key, const Part &P) { return Key < P.LowestKey; });
  return After - Parts.begin() - 1;
}

Result<KeyIndex> KeyIndex::build(const std::vector<uint64_t> &Keys,
                                 SearchOptions Options) {
  Options.NeedsSlots = true;
  Result<std::vector<Piece>> Pieces = partition(Keys, 64, Options);
  if (!Pieces)
    return Pieces.error();

  KeyIndex Index;
  std::vector<std::vector<uint64_t>> Positions;
  for (const Piece &P : *Pieces) {
    Index.Parts.push_back({P, Table()});
    Positions.emplace_back(P.Hash.numSlots() + 1, lowMask(32));
  }
  bool IsOrdered = Pieces->size() == 1 && Index.numSlots() == Keys.size();
  for (size_t Position = 0; Position != Keys.size(); ++Position) {
    size_t Part = Index.partOf(Keys[Position]);
    uint32_t Slot = Index.Parts[Part].Hash.slotOf(Keys[Position]);
    Positions[Part][Slot] = Position;
    IsOrdered &= Slot == Position;
  }
  for (size_t Part = 0; !IsOrdered && Part != Positions.size(); ++Part)
    Index.Parts[Part].Positions =
        Table::narrowest("positions", Positions[Part], 32);
  return Index;
}

int32_t KeyIndex::find(uint64_t Key) const {
  if (Parts.empty())
    return -1;
  const Part &P = Parts[partOf(Key)];
  Evaluator E;
  return P.find(P.Hash, E, {Key, 64}).Bits;
}

void KeyIndex::find(const uint64_t *Keys, size_t Count,
                    int32_t *Positions) const {
  for (size_t I = 0; I != Count; ++I)
    Positions[I] = find(Keys[I]);
}

size_t KeyIndex::numSlots() const {
  size_t Sum = 0;
  for (const Part &P : Parts)
    Sum += P.Hash.numSlots();
  return Sum;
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

/// Appends the statements that look `key` up in the parts from \p First up to
/// \p End, as a tree of comparisons.
static void appendParts(const KeyIndex::Part *First, const KeyIndex::Part *End,
                        std::string &Text) {
  Program P;
  if (End - First > 1) {
    const KeyIndex::Part *Middle = First + (End - First) / 2;
    Program::Value Bound = P.constant(Middle->LowestKey, 64);
    Text += "  if (key < " + toCExpression(P, Bound) + ") {\n";
    appendParts(First, Middle, Text);
    Text += "  } else {\n";
    appendParts(Middle, End, Text);
    Text += "  }\n";
    return;
  }
  Program::Value Position = First->find(First->Hash, P, P.input(64));
  Text += toCStatements(P, {Position}, {"key"});
  Text += "  return (int32_t)" + toCExpression(P, Position) + ";\n";
}

std::string KeyIndex::toC(const std::string &Name) const {
  std::string Text = toCFunctionHead("int32_t " + Name + "(uint64_t key)");
  if (Parts.empty())
    Text += "  (void)key;\n  return -1;\n";
  else
    appendParts(Parts.data(), Parts.data() + Parts.size(), Text);
  return Text += "}\n";
}
