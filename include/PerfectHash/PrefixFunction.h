//===- PrefixFunction.h - The longest key that starts a string --*- C++ -*-===//
//
// A few stages of hashing narrow the keys down to a leaf: a key that is a
// prefix of no other. Each stage looks only at bytes that every key of its
// group has, and never leaves the group. So if any key starts the string, the
// longest such key also starts the leaf, and one compare with the leaf tells
// which it is.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_PREFIXFUNCTION_H
#define PERFECTHASH_PREFIXFUNCTION_H

#include "PerfectHash/PrefixReader.h"
#include "PerfectHash/Search.h"

namespace perfecthash {

class PrefixFunction {
public:
  struct Traits {
    /// ASCII letters match in either case. The keys are in small letters.
    bool IgnoreCase = false;
    /// The string is followed by a NUL that its length does not count. A key
    /// may end in a NUL, which makes it a whole word, and holds no other.
    bool IsTerminated = false;
  };

  static constexpr unsigned MaxStages = 40;

  /// \p Keys are distinct and have 1 to MaxShortString bytes. It is an error if
  /// they are not, if they contradict \p Kind, or if they take more than
  /// MaxStages. \p Options choose the first stage's method; with Minimal there
  /// are as many slots as keys.
  static Result<PrefixFunction> build(const std::vector<std::string_view> &Keys,
                                      const SearchOptions &Options,
                                      Traits Kind);

  /// Of the first stage.
  Method method() const { return Root ? Root->method() : AllMethods[0]; }
  unsigned numStages() const { return Stages.size() + 1; }
  uint32_t numSlots() const { return NumSlots; }
  uint32_t slotOf(size_t Position) const { return Slots[Position]; }
  size_t tableBytes() const;

  /// Finds the longest key that starts the string that \p O reads, of the
  /// 64-bit \p Length, which is at most \p MostLength. No byte is read past
  /// that length or the longest key's, and none at all if the string is too
  /// short for every key.
  template <class Ops>
  Probe<ValueOf<Ops>> probe(Ops &O, ValueOf<Ops> Length,
                            size_t MostLength = SIZE_MAX) const {
    auto Miss = O.constant(NumSlots, 64);
    if (!Root)
      return {Miss, O.constant(0, 1), Miss};
    auto Words = Reader.readWords(O, Length, MostLength);
    // The first stage need not wait for the bytes that are shifted into place.
    auto First = Reader.readWords(O, Length, MostLength, RootBytes);
    auto Leaf = findLeaf(O, digest(O, First), Words);
    for (unsigned I = 0; I != numWords(); ++I)
      Words[I] = O.bitXor(Words[I], O.load(LeafWords[I], Leaf, 64));
    if (!Answers.size()) {
      auto Hit = matchesLeaf(O, Words, Leaf, Length);
      return {Leaf, Hit, O.select(Hit, Leaf, Miss)};
    }
    auto Count = least(O, countZeroBytes(O, Words), O.load(Lengths, Leaf, 64));
    if (ChecksLength)
      Count = least(O, Count, Length);
    auto Step = O.load(Answers, O.add(O.load(Rows, Leaf, 64), Count), 64);
    auto Slot = O.add(Leaf, Step);
    auto Hit = O.less(Slot, Miss);
    return {Slot, Hit, O.select(Hit, Slot, Miss)};
  }

private:
  class Builder;
  template <class Ops> using WordsOf = std::array<ValueOf<Ops>, MaxPrefixWords>;

  /// Where each bucket of a stage leads: to a leaf, or to a group of the next
  /// stage. The other is 0, and group 0 leads only to more zeros.
  struct Exits {
    Table Leaves;
    Table Groups;
  };

  /// Each group has its own hash, and its own range of buckets.
  struct Stage {
    /// For each word that matters. Their low zeros drop the bytes that do not.
    std::array<Table, MaxPrefixWords> Multipliers;
    /// If nonzero, every group has 2^CommonBits buckets.
    unsigned CommonBits = 0;
    Table Shifts;
    Table FirstBuckets;
    Exits Next;

    template <class Ops>
    ValueOf<Ops> bucket(Ops &O, const WordsOf<Ops> &Words,
                        ValueOf<Ops> Group) const {
      auto Hash = O.constant(0, 64);
      for (unsigned I = 0; I != MaxPrefixWords; ++I)
        if (Multipliers[I].size())
          Hash =
              O.add(Hash, O.mul(Words[I], O.load(Multipliers[I], Group, 64)));
      if (CommonBits) {
        auto First = O.shl(Group, O.constant(CommonBits, 64));
        return O.add(First, topBits(O, Hash, CommonBits));
      }
      auto First = O.load(FirstBuckets, Group, 64);
      return O.add(First, O.lshr(Hash, O.load(Shifts, Group, 64)));
    }
  };

  explicit PrefixFunction(PrefixReader Reader) : Reader(std::move(Reader)) {}
  unsigned numWords() const { return (MaxLength + 7) / 8; }

  template <class Ops>
  static ValueOf<Ops> least(Ops &O, ValueOf<Ops> A, ValueOf<Ops> B) {
    return O.select(O.less(A, B), A, B);
  }

  template <class Ops>
  ValueOf<Ops> digest(Ops &O, const WordsOf<Ops> &Words) const {
    auto Digest = O.constant(0, 64);
    for (unsigned I = 0; I != MaxPrefixWords; ++I)
      if (RootMasks[I]) {
        auto Mixed = multiply(O, Digest, 0x4f1bbcdd);
        Digest = O.add(Mixed, keepBits(O, Words[I], RootMasks[I]));
      }
    return Digest;
  }

  /// It is in bounds for every digest.
  template <class Ops>
  ValueOf<Ops> rootBucket(Ops &O, ValueOf<Ops> Digest) const {
    auto Find = [&](const auto &F) {
      using Type = std::decay_t<decltype(F)>;
      if constexpr (std::is_base_of_v<SlotFormula<Type>, Type>) {
        return F.slot(O, Digest);
      } else {
        auto Found = F.probe(O, Digest);
        return O.select(Found.Hit, Found.Slot, O.constant(0, Found.Slot.Width));
      }
    };
    return O.resize(std::visit(Find, Root->formula()), 64);
  }

  template <class Ops>
  ValueOf<Ops> findLeaf(Ops &O, ValueOf<Ops> Digest,
                        const WordsOf<Ops> &Words) const {
    auto Bucket = rootBucket(O, Digest);
    if (!AfterRoot.Leaves.size())
      return Bucket;
    const Exits *From = &AfterRoot;
    auto Leaf = O.load(From->Leaves, Bucket, 64);
    for (const Stage &S : Stages) {
      Bucket = S.bucket(O, Words, O.load(From->Groups, Bucket, 64));
      From = &S.Next;
      Leaf = O.add(Leaf, O.load(From->Leaves, Bucket, 64));
    }
    return Leaf;
  }

  template <class Ops>
  ValueOf<Ops> matchesLeaf(Ops &O, const WordsOf<Ops> &Differences,
                           ValueOf<Ops> Leaf, ValueOf<Ops> Length) const {
    auto Zero = O.constant(0, 64);
    auto KeyLength = O.load(Lengths, Leaf, 64);
    auto Any = ChecksLength ? O.resize(O.less(Length, KeyLength), 64) : Zero;
    for (unsigned I = 0; I != numWords(); ++I) {
      auto Wrong = Differences[I];
      if (Masks[I].size())
        Wrong = O.bitAnd(
            Wrong, O.load(Masks[I], HasMasksByLength ? KeyLength : Leaf, 64));
      Any = O.bitOr(Any, Wrong);
    }
    return O.equal(Any, Zero);
  }

  /// How many bytes come before the first that is not 0; at least MaxLength if
  /// all are.
  template <class Ops>
  ValueOf<Ops> countZeroBytes(Ops &O, const WordsOf<Ops> &Words) const {
    unsigned Last = MaxLength / 8;
    auto Word = O.constant(uint64_t(1) << (MaxLength % 8 * 8), 64);
    if (Last != numWords())
      Word = O.bitOr(Words[Last], Word);
    auto Before = O.constant(uint64_t(8) * Last, 64);
    for (unsigned I = Last; I-- != 0;) {
      auto IsZero = O.equal(Words[I], O.constant(0, 64));
      Word = O.select(IsZero, Word, Words[I]);
      Before = O.select(IsZero, Before, O.constant(uint64_t(8) * I, 64));
    }
    return O.add(Before, shiftRight(O, O.countTrailingZeros(Word), 3));
  }

  PrefixReader Reader;
  unsigned MaxLength = 0;
  /// Whether the zeros past a string's end could pass for part of a key.
  bool ChecksLength = false;
  uint32_t NumSlots = 0;
  std::vector<uint32_t> Slots;

  std::array<uint64_t, MaxPrefixWords> RootMasks{};
  /// Where the bytes in those masks end.
  unsigned RootBytes = 0;
  std::optional<Function> Root;
  /// Empty if the root's buckets number the leaves.
  Exits AfterRoot;
  std::vector<Stage> Stages;

  std::array<Table, MaxPrefixWords> LeafWords;
  Table Lengths;
  /// If every key is a leaf, the bytes of each word to compare; empty for all.
  std::array<Table, MaxPrefixWords> Masks;
  bool HasMasksByLength = false;
  /// Otherwise a row for each leaf, and where each row starts. For each number
  /// of bytes that may match, it has the step from the leaf to the slot. Leaves
  /// that no other key starts share their rows.
  Table Answers;
  Table Rows;
};

} // namespace perfecthash

#endif // PERFECTHASH_PREFIXFUNCTION_H
