//===- KeyIndex.cpp - Look keys up at run time ----------------------------===//

#include "PerfectHash/KeyIndex.h"

using namespace perfecthash;

Result<KeyIndex> KeyIndex::build(const std::vector<uint64_t> &Keys,
                                 SearchOptions Options) {
  Options.NeedsSlots = true;
  Result<std::vector<Piece>> Pieces = partition(Keys, 64, Options);
  if (!Pieces)
    return Pieces.error();

  KeyIndex Index;
  Index.Parts = std::move(*Pieces);
  if (Index.Parts.size() == 1) {
    const Piece &Whole = Index.Parts[0];
    if (const auto *F = std::get_if<Jenkins>(&Whole.Hash.formula()))
      if (F->isUsual() && Whole.Positions.size())
        Index.Usual = F;
  }
  return Index;
}

int32_t KeyIndex::findInAnyPart(uint64_t Key) const {
  if (Parts.empty())
    return -1;
  const Piece &P = pieceOf(Parts, Key);
  return P.Hash.specialize([&](const auto &F, auto Width) {
    Evaluator E;
    return findIn(P, F, E, {Key, Width}).Bits;
  });
}

uint32_t KeyIndex::slotInAnyPart(uint64_t Key) const {
  const Piece &P = pieceOf(Parts, Key);
  return P.FirstSlot + P.Hash.slotOf(Key);
}

size_t KeyIndex::bytes() const {
  size_t Sum = 0;
  for (const Piece &P : Parts)
    Sum += P.Hash.tableBytes() + P.Positions.bytes();
  return Sum;
}

size_t KeyIndex::slotTableBytes() const {
  size_t Sum = 0;
  for (const Piece &P : Parts)
    Sum += P.Hash.slotTableBytes();
  return Sum;
}

void KeyIndex::writeC(const std::string &Name, const TextSink &Sink) const {
  auto WritePart = [&](const Piece &Part) {
    Program P;
    Program::Value Position = std::visit(
        [&](const auto &F) { return findIn(Part, F, P, P.input(64)); },
        Part.Hash.formula());
    writeCStatements(P, {Position}, {"key"}, Sink);
    Sink("  return (int32_t)" + toCExpression(P, Position) + ";\n");
  };
  auto WriteFork = [&](uint64_t Pivot, auto WriteBelow, auto WriteAbove) {
    Program P;
    Program::Value Bound = P.constant(Pivot, 64);
    Sink("  if (key < " + toCExpression(P, Bound) + ") {\n");
    WriteBelow();
    Sink("  } else {\n");
    WriteAbove();
    Sink("  }\n");
  };
  Sink(toCFunctionHead("int32_t " + Name + "(uint64_t key)"));
  if (Parts.empty())
    Sink("  (void)key;\n  return -1;\n");
  else
    joinPieces(Parts, WritePart, WriteFork);
  Sink("}\n");
}
