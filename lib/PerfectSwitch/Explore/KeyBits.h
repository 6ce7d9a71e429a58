//===- KeyBits.h - Terms as functions of the key ----------------*- C++ -*-===//
//
// The variables of diagrams are, in order: the bits of the key's integers, the
// bits of its string, and one for each condition that the key does not decide.
// Variables are taken to be independent, which can only add cases that never
// occur. So any choice of key gives right answers, and a bad one finds nothing.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_EXPLORE_KEYBITS_H
#define PERFECTSWITCH_EXPLORE_KEYBITS_H

#include "Explore/Constants.h"
#include "llvm/IR/ConstantRange.h"

namespace perfectswitch {

/// The values that a search is taken to be looking up.
struct KeyGuess {
  /// With a string, at most one: its length.
  llvm::SmallVector<TermId, 2> Integers;
  /// Where the string begins or, if it is read backwards, ends.
  std::optional<TermId> String;
  bool IsBackwards = false;
  /// The string is read from an end that strlen found.
  bool EndsAtNul = false;
  /// What strlen gives for it, if that is tested but is not part of the key.
  std::optional<TermId> Measured = std::nullopt;
  /// Whether the library compares the string, and not only the code itself.
  bool HasCalls = false;
};

inline constexpr unsigned MaxKeyIntegers = 8;
inline constexpr Variable FirstByteVariable = 64 * MaxKeyIntegers;
inline constexpr Variable FirstUnknown = 1U << 24;

constexpr Variable getIntegerVariable(unsigned Integer, unsigned Bit) {
  return 64 * Integer + 63 - Bit;
}
constexpr Variable getByteVariable(size_t Position, unsigned Bit) {
  return FirstByteVariable + 8 * Position + 7 - Bit;
}

/// For each bit of a value, the lowest first, the keys for which it is set.
using Bits = llvm::SmallVector<KeySet, 8>;

Bits getConstantBits(const llvm::APInt &Value);
/// Arithmetic on two variables at once takes exponential space.
bool overlap(const Bits &Left, const Bits &Right);

class KeyBits {
public:
  KeyBits(KeyGuess Guess, Diagrams &Sets, Terms &Pool, ConstantReader &Reader)
      : Guess(std::move(Guess)), Sets(Sets), Pool(Pool), Reader(Reader) {}

  /// Null unless the key decides \p T in a way that diagrams hold well.
  const Bits *get(TermId T);
  /// Whether the key decides how \p T compares with a constant.
  bool decides(TermId T) {
    return Pool.split(T).first == Guess.Measured || get(T);
  }
  /// The keys for which \p Condition is true.
  KeySet decide(TermId Condition);
  KeySet compare(llvm::CmpInst::Predicate Predicate, const Bits &Left,
                 const Bits &Right);
  KeySet compare(llvm::CmpInst::Predicate Predicate, const Bits &Left,
                 uint64_t Right);

  /// The same for a constant byte or one of the string's, which may be lowered
  /// first.
  KeySet compareByte(llvm::CmpInst::Predicate Predicate, const Bits &Byte,
                     uint8_t Letter, bool Lowers);

  /// The value of \p T, if it is plain to see that all of \p Keys give it one.
  std::optional<uint64_t> getFixed(TermId T, KeySet Keys);

  /// The position in the string of the byte \p Distance after \p Address.
  std::optional<size_t> findByte(TermId Address, int64_t Distance = 0) const;
  /// That byte, if it is one of the string's or its NUL.
  std::optional<Bits> getByte(TermId Address, int64_t Distance);
  Bits getByte(size_t Position);
  /// \p Character with the ASCII capitals lowered, or the small letters raised.
  Bits mapCase(Bits Character, bool Lowers);
  /// From now on \p Result is the ASCII character \p Character, with its case
  /// mapped.
  void defineCaseMapping(TermId Result, const Bits &Character, bool Lowers);

  /// A new variable, for \p Condition or, if that is Stuck, for anything.
  KeySet makeUnknown(TermId Condition);
  /// The condition that a variable from FirstUnknown on stands for, or Stuck.
  TermId getCondition(Variable Unknown) const;

  const KeyGuess Guess;
  /// Conditions that were taken to hold, and must be tested before a lookup.
  llvm::SmallSetVector<TermId, 2> Assumptions;
  /// The strings that were found to lie at a literal's address.
  KeySet AtLiteral = NoKeys;
  /// How many conditions the key was found not to decide.
  size_t NumUndecided = 0;

private:
  std::optional<Bits> compute(const Term &T);
  std::optional<Bits> computeLoad(const Term &T);
  std::optional<Bits> computeTableLoad(const Term &T);
  std::optional<Bits> computeOperation(const Term &T);
  std::optional<Bits> computeIntrinsic(const Term &T);
  Bits add(const Bits &Left, const Bits &Right, bool Subtracts);
  std::optional<KeySet> decideCompare(const Term &T);
  KeySet decideLength(const llvm::ConstantRange &Region);
  std::optional<KeySet> decideAddress(const Term &T);

  Diagrams &Sets;
  Terms &Pool;
  ConstantReader &Reader;
  std::deque<Bits> Storage;
  llvm::DenseMap<TermId, const Bits *> Known;
  llvm::DenseMap<TermId, KeySet> Decided;
  /// By the lowest bit of the byte, and all else that was asked.
  llvm::DenseMap<std::pair<KeySet, unsigned>, KeySet> ComparedBytes;
  std::vector<TermId> Unknowns;
  unsigned Depth = 0;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_KEYBITS_H
