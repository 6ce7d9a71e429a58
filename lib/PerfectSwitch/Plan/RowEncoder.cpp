//===- RowEncoder.cpp - An integer for each row ---------------------------===//

#include "Plan/RowEncoder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perfectswitch;
using perfecthash::bitWidth;
using perfecthash::lowMask;
using perfecthash::Table;
using Operand = RowEncoder::Operand;

/// Storing values less their minimum costs an addition, worth about this much.
static constexpr size_t AdditionBytes = 32;

std::optional<Operand> RowEncoder::encodeLinear(Operand Input,
                                                ArrayRef<Mapping> Entries,
                                                unsigned Width) {
  uint64_t Slope = 0;
  if (Entries.size() > 1) {
    int64_t Rise = SignExtend64(Entries[1].To - Entries[0].To, Width);
    auto Run = static_cast<int64_t>(Entries[1].From - Entries[0].From);
    Slope = Run == -1 ? -static_cast<uint64_t>(Rise) : Rise / Run;
  }
  uint64_t Intercept = Entries[0].To - Slope * Entries[0].From;
  if (any_of(Entries, [&](Mapping M) {
        return ((Slope * M.From + Intercept) & lowMask(Width)) != M.To;
      }))
    return std::nullopt;
  Operand Wide = Code.resize(Input, Width);
  Operand Scaled = Code.mul(Wide, Code.constant(Slope, Width));
  return Code.add(Scaled, Code.constant(Intercept, Width));
}

/// A string's length and the size of its buffer need only one table.
std::optional<Operand>
RowEncoder::derive(Operand Row, ArrayRef<Mapping> Entries, unsigned Width) {
  for (const Encoded &Old : Earlier) {
    if (Old.Row.Id != Row.Id || Old.Result.Width != Width)
      continue;
    uint64_t Difference = Entries.front().To - Old.Entries.front().To;
    auto Follows = [&](Mapping A, Mapping B) {
      return A.From == B.From && ((A.To + Difference) & lowMask(Width)) == B.To;
    };
    if (std::equal(Old.Entries.begin(), Old.Entries.end(), Entries.begin(),
                   Entries.end(), Follows))
      return Code.add(Old.Result, Code.constant(Difference, Width));
  }
  return std::nullopt;
}

Operand RowEncoder::extractField(Operand Word, Operand Position,
                                 unsigned FieldBits) {
  Operand Wide = Code.resize(Position, Word.Width);
  Operand Shift = Code.mul(Wide, Code.constant(FieldBits, Word.Width));
  Operand Shifted = Code.lshr(Word, Shift);
  return Code.bitAnd(Shifted, Code.constant(lowMask(FieldBits), Word.Width));
}

/// \p Values less \p Bias, as fields of \p FieldBits in words of \p WordSize.
static std::vector<uint64_t> packFields(ArrayRef<uint64_t> Values,
                                        uint64_t Bias, unsigned FieldBits,
                                        unsigned WordSize) {
  unsigned PerWord = WordSize / FieldBits;
  std::vector<uint64_t> Words(divideCeil(Values.size(), PerWord));
  for (auto [Row, Value] : enumerate(Values))
    Words[Row / PerWord] |= (Value - Bias) << (Row % PerWord * FieldBits);
  return Words;
}

Operand RowEncoder::store(Operand Row, size_t NumRows,
                          ArrayRef<Mapping> Entries, unsigned Width) {
  auto [Least, Most] =
      std::minmax_element(Entries.begin(), Entries.end(),
                          [](Mapping A, Mapping B) { return A.To < B.To; });
  std::vector<uint64_t> Values(NumRows, Least->To);
  for (Mapping M : Entries)
    Values[M.From] = M.To;
  unsigned FieldBits = bitWidth(Most->To - Least->To);
  uint64_t Bias = FieldBits < bitWidth(Most->To) ? Least->To : 0;
  auto Unbias = [&](Operand Field) {
    Operand Wide = Code.resize(Field, Width);
    return Code.add(Wide, Code.constant(Bias, Width));
  };

  if (size_t Bits = NumRows * FieldBits; Bits <= WordBits) {
    Operand Word = Code.constant(
        packFields(Values, Bias, FieldBits, 64).front(), Bits <= 32 ? 32 : 64);
    return Unbias(extractField(Word, Row, FieldBits));
  }

  if (PacksBits && FieldBits <= 4) {
    FieldBits = PowerOf2Ceil(FieldBits);
    unsigned PerWord = 32 / FieldBits;
    Table Words = Table::withEntryBytes(
        "fields", packFields(Values, Bias, FieldBits, 32), 4);
    Operand WordIndex =
        Code.lshr(Row, Code.constant(Log2_32(PerWord), Row.Width));
    Operand Word = Code.load(Words, WordIndex, 32);
    Operand Position = Code.bitAnd(Row, Code.constant(PerWord - 1, Row.Width));
    return Unbias(extractField(Word, Position, FieldBits));
  }

  Table Plain = Table::narrowest("values", Values, Width);
  Table Biased =
      Table::narrowest("values", packFields(Values, Bias, 64, 64), Width);
  if (Biased.bytes() + AdditionBytes <= Plain.bytes())
    return Unbias(Code.load(Biased, Row, Width));
  return Code.load(Plain, Row, Width);
}

Operand RowEncoder::encode(Operand Row, size_t NumRows,
                           std::vector<Mapping> Entries, unsigned Width) {
  if (std::optional<Operand> Linear = encodeLinear(Row, Entries, Width))
    return *Linear;
  if (std::optional<Operand> Derived = derive(Row, Entries, Width))
    return *Derived;
  Operand Result = store(Row, NumRows, Entries, Width);
  Earlier.push_back({Row, std::move(Entries), Result});
  return Result;
}
