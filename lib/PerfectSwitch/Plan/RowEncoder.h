//===- RowEncoder.h - An integer for each row -------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_ROWENCODER_H
#define PERFECTSWITCH_PLAN_ROWENCODER_H

#include "PerfectHash/Program.h"
#include "llvm/ADT/ArrayRef.h"

namespace perfectswitch {

/// Says that the input \p From gives \p To.
struct Mapping {
  uint64_t From;
  uint64_t To;
};

/// Adds steps to a program that map a small number to a chosen integer, in the
/// cheapest way that fits: arithmetic, a register of bit fields, or a table.
class RowEncoder {
public:
  using Operand = perfecthash::Program::Value;

  /// With \p PacksBits, tables trade instructions for bytes.
  RowEncoder(perfecthash::Program &Code, unsigned WordBits, bool PacksBits)
      : Code(Code), WordBits(WordBits), PacksBits(PacksBits) {}

  /// \p Row is below \p NumRows; rows not in \p Entries may give anything.
  Operand encode(Operand Row, size_t NumRows, std::vector<Mapping> Entries,
                 unsigned Width);

  /// Gives \p Entries as a * Input + b, if they are that.
  std::optional<Operand>
  encodeLinear(Operand Input, llvm::ArrayRef<Mapping> Entries, unsigned Width);

private:
  struct Encoded {
    Operand Row;
    std::vector<Mapping> Entries;
    Operand Result;
  };

  std::optional<Operand> derive(Operand Row, llvm::ArrayRef<Mapping> Entries,
                                unsigned Width);
  Operand store(Operand Row, size_t NumRows, llvm::ArrayRef<Mapping> Entries,
                unsigned Width);
  Operand extractField(Operand Word, Operand Position, unsigned FieldBits);

  perfecthash::Program &Code;
  unsigned WordBits;
  bool PacksBits;
  std::vector<Encoded> Earlier;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_ROWENCODER_H
