//===- Evaluator.h - Formulas on machine integers ---------------*- C++ -*-===//
//
// A formula is a template over the operations below. Instantiated with
// Evaluator it computes its result; with Program it records its steps. This
// file defines what each operation means.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_EVALUATOR_H
#define PERFECTHASH_EVALUATOR_H

#include "PerfectHash/Table.h"
#include <array>

namespace perfecthash {

/// Arithmetic wraps. Both operands of an operation have the same width, and
/// conditions have width 1.
struct Evaluator {
  struct Value {
    uint64_t Bits;
    unsigned Width;
  };

  static Value constant(uint64_t Bits, unsigned Width) {
    return {Bits & lowMask(Width), Width};
  }
  /// Truncates or zero-extends.
  static Value resize(Value A, unsigned Width) {
    return constant(A.Bits, Width);
  }

  static Value add(Value A, Value B) {
    return constant(A.Bits + B.Bits, A.Width);
  }
  static Value sub(Value A, Value B) {
    return constant(A.Bits - B.Bits, A.Width);
  }
  static Value mul(Value A, Value B) {
    return constant(A.Bits * B.Bits, A.Width);
  }
  static Value bitAnd(Value A, Value B) { return {A.Bits & B.Bits, A.Width}; }
  static Value bitOr(Value A, Value B) { return {A.Bits | B.Bits, A.Width}; }
  static Value bitXor(Value A, Value B) { return {A.Bits ^ B.Bits, A.Width}; }

  /// Shifts and rotations are by less than the width, for every input.
  static Value shl(Value A, Value By) {
    assert(By.Bits < A.Width && "shift is poison");
    return constant(A.Bits << By.Bits, A.Width);
  }
  static Value lshr(Value A, Value By) {
    assert(By.Bits < A.Width && "shift is poison");
    return {A.Bits >> By.Bits, A.Width};
  }
  static Value rotr(Value A, Value By) {
    assert(By.Bits < A.Width && "rotation out of range");
    return constant(A.Bits >> By.Bits | A.Bits << ((A.Width - By.Bits) & 63),
                    A.Width);
  }

  static Value popcount(Value A) {
    return {uint64_t(__builtin_popcountll(A.Bits)), A.Width};
  }
  /// \p A is nonzero for every input.
  static Value countTrailingZeros(Value A) {
    assert(A.Bits && "count is poison");
    return {uint64_t(__builtin_ctzll(A.Bits)), A.Width};
  }
  /// Gathers the bits of \p A that \p Mask selects, like x86's pext. The width
  /// is 32 or 64.
  static Value extractBits(Value A, Value Mask) {
    uint64_t Result = 0;
    unsigned Next = 0;
    for (uint64_t Rest = Mask.Bits; Rest; Rest &= Rest - 1)
      Result |= (A.Bits >> __builtin_ctzll(Rest) & 1) << Next++;
    return {Result, A.Width};
  }

  static Value equal(Value A, Value B) { return {A.Bits == B.Bits, 1}; }
  /// Unsigned.
  static Value less(Value A, Value B) { return {A.Bits < B.Bits, 1}; }
  static Value select(Value If, Value Then, Value Else) {
    uint64_t Mask = -If.Bits;
    // Hidden from the optimizer, which would make a branch of it.
    asm("" : "+r"(Mask));
    return {(Then.Bits & Mask) | (Else.Bits & ~Mask), Then.Width};
  }

  /// The entry at \p Index, extended or truncated to \p Width.
  static Value load(const Table &T, Value Index, unsigned Width) {
    return constant(T[Index.Bits], Width);
  }
  /// The little-endian word at \p Offset in \p T, a table of bytes.
  static Value loadText(const Table &T, Value Offset) {
    assert(T.entryBytes() == 1 && Offset.Bits + 8 <= T.size() &&
           "load out of bounds");
    return {readLittleEndian(T.data() + Offset.Bits), 64};
  }
  /// Compares \p Key with \p Lanes entries from \p First on, as one vector
  /// compare. Bit i of the 32-bit result is set if entry First + i matches.
  /// \p Key is as wide as an entry; \p Lanes is a power of two, at most 32.
  static Value compareAll(const Table &T, Value First, unsigned Lanes,
                          Value Key) {
    uint64_t Mask = 0;
    for (unsigned Lane = 0; Lane != Lanes; ++Lane)
      Mask |=
          uint64_t(constant(T[First.Bits + Lane], Key.Width).Bits == Key.Bits)
          << Lane;
    return {Mask, 32};
  }
};

/// How far to either side of zero a read may reach when its guard is false.
constexpr unsigned BlankMargin = 40;

/// The operations for formulas on a string.
struct StringEvaluator : Evaluator {
  explicit StringEvaluator(const char *String) : String(String) {}

  /// If \p Guard holds, the little-endian word of \p Width bits (8, 16, 32 or
  /// 64) at the 64-bit \p Offset in the string. Otherwise 0, and the string is
  /// not touched: to avoid a branch, the word is read at BlankMargin + Offset
  /// in \p Blank, a table of zero bytes.
  Value read(const Table &Blank, Value Guard, Value Offset,
             unsigned Width) const {
    assert(
        (Guard.Bits || BlankMargin + Offset.Bits + Width / 8 <= Blank.size()) &&
        "read out of bounds");
    const std::array<const uint8_t *, 2> Sources = {
        Blank.data() + BlankMargin, reinterpret_cast<const uint8_t *>(String)};
    const uint8_t *P = Sources[Guard.Bits] + static_cast<int64_t>(Offset.Bits);
    uint64_t Word = 0;
    for (unsigned Byte = 0; Byte != Width / 8; ++Byte)
      Word |= uint64_t(P[Byte]) << (8 * Byte);
    return {Word, Width};
  }

private:
  const char *String;
};

} // namespace perfecthash

#endif // PERFECTHASH_EVALUATOR_H
