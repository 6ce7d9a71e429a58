//===- StringFunction.h - A perfect hash of byte strings --------*- C++ -*-===//
//
// Each slot of a StringHash holds its key's length, and its words or its place
// in one copy of the text, so that a short string is looked up with no loop and
// no branch.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_STRINGFUNCTION_H
#define PERFECTHASH_STRINGFUNCTION_H

#include "PerfectHash/StringHash.h"

namespace perfecthash {

/// Finds the position of a string among a fixed set of keys. It is immutable,
/// and keeps no pointer to the keys.
class StringFunction {
public:
  /// Keys may hold any bytes. With \p IgnoreCase, the ASCII letters match in
  /// either case. It is an error if a key is repeated or is longer than
  /// MaxStringLength.
  static Result<StringFunction>
  build(const std::vector<std::string_view> &Keys,
        const SearchOptions &Options = {}, bool IgnoreCase = false,
        StringHash::Storage Stored = StringHash::Storage::Words);

  /// The position of \p Query among the keys, or -1.
  int32_t lookup(std::string_view Query) const;

  /// A C function `int32_t Name(const char *s, size_t n)` that does what
  /// lookup() does. It needs <stddef.h> and <stdint.h>.
  std::string toC(const std::string &Name) const;

  /// Of the first piece, in the rare case that the set had to be split.
  Method method() const { return Hash.method(); }
  uint32_t numSlots() const { return Lengths.size(); }
  /// The size of all that a lookup reads.
  size_t tableBytes() const;
  bool ignoresCase() const { return Hash.reader().ignoresCase(); }
  bool hasLongKeys() const { return Hash.reader().hasLongKeys(); }

  /// For each slot and one more, the position of its key or -1, in 32 bits.
  const Table &positions() const { return Positions; }
  /// The keys that are not stored as words, or are not short, in small letters
  /// if case is ignored. Eight bytes can be loaded at the start of each.
  const Table &text() const { return Text; }
  /// Where in text() each slot's key begins.
  const Table &starts() const { return Starts; }

  /// Looks up the string that \p O reads, of the 64-bit \p Length. The slot is
  /// in bounds for every string. A hit on a string longer than MaxShortString
  /// holds only if that equals the slot's part of text(). With
  /// \p MayBeUnreadable, nothing is read at a length that no key has.
  template <class Ops>
  Probe<ValueOf<Ops>> probe(Ops &O, ValueOf<Ops> Length,
                            bool MayBeUnreadable = false) const {
    auto Zero = O.constant(0, 64);
    if (!numSlots())
      return {Zero, O.constant(0, 1), O.constant(numSlots(), 64)};

    const StringReader &Reader = Hash.reader();
    auto ToRead = MayBeUnreadable ? Reader.screenLength(O, Length) : Length;
    auto Read = Reader.readWords(O, ToRead);
    auto Slot = Hash.slot(O, Read, ToRead);
    if (Rows.size())
      Slot = O.load(Rows, Slot, 64);
    auto KeyLength = O.load(Lengths, Slot, 64);
    auto Wrong = Words.size() ? compareWords(O, Read, Slot)
                              : compareText(O, Read, Slot, KeyLength);
    auto Difference = O.bitOr(O.bitXor(KeyLength, Length), Wrong);
    auto Hit = O.equal(Difference, Zero);
    return {Slot, Hit, O.select(Hit, Slot, O.constant(numSlots(), 64))};
  }

private:
  explicit StringFunction(StringHash Hash) : Hash(std::move(Hash)) {}
  void storeWords(const std::vector<std::string_view> &OfSlots);
  void storeText(const std::vector<std::string_view> &OfSlots);
  void storeUnread(const std::vector<uint64_t> &KeyLengths);

  template <class Ops>
  ValueOf<Ops> compareWords(Ops &O, const std::array<ValueOf<Ops>, 4> &Read,
                            ValueOf<Ops> Slot) const {
    unsigned NumWords = Hash.reader().numWords();
    auto Wrong = O.constant(0, 64);
    auto Row = multiply(O, Slot, NumWords);
    for (unsigned I = 0; I != NumWords; ++I) {
      auto Stored = O.load(Words, O.add(Row, O.constant(I, 64)), 64);
      Wrong = O.bitOr(Wrong, O.bitXor(Stored, Read[I]));
    }
    return Wrong;
  }

  template <class Ops>
  ValueOf<Ops> compareText(Ops &O, const std::array<ValueOf<Ops>, 4> &Read,
                           ValueOf<Ops> Slot, ValueOf<Ops> KeyLength) const {
    const StringReader &Reader = Hash.reader();
    auto Start = O.load(Starts, Slot, 64);
    auto End = O.add(Start, KeyLength);
    auto Compare = [&](ValueOf<Ops> Word, ValueOf<Ops> Base, int64_t Offset) {
      return O.bitXor(O.loadText(Text, O.add(Base, O.constant(Offset, 64))),
                      Word);
    };
    auto Zero = O.constant(0, 64);
    auto [Head, Tail] = Reader.getEnds(O, Read);
    auto NumUnread = Unread.size() ? O.load(Unread, KeyLength, 64) : Zero;
    auto Wrong = O.shl(Compare(Head, Start, 0), NumUnread);
    Wrong = O.bitOr(Wrong, O.lshr(Compare(Tail, End, -8), NumUnread));
    if (Reader.numWords() <= 2)
      return Wrong;
    auto Middle = Compare(Read[2], Start, 8);
    if (Reader.numWords() > 3)
      Middle = O.bitOr(Middle, Compare(Read[3], End, -16));
    return O.bitOr(Wrong, O.select(reaches(O, KeyLength, 16), Middle, Zero));
  }

  StringHash Hash;
  /// If it is not empty, this leads from the slots of Hash to ours.
  Table Rows;
  /// An empty slot holds a key that belongs elsewhere, so nothing matches it.
  Table Words;
  Table Lengths;
  Table Positions;
  Table Text;
  Table Starts;
  /// By length, the bits of each end's word that are not the key's. Empty if
  /// all are.
  Table Unread;
};

} // namespace perfecthash

#endif // PERFECTHASH_STRINGFUNCTION_H
