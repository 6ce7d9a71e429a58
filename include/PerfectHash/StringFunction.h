//===- StringFunction.h - A perfect hash of byte strings --------*- C++ -*-===//
//
// Each slot of a StringHash holds its key's words and length, so that a short
// string is looked up with no loop and no branch.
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
  static Result<StringFunction> build(const std::vector<std::string_view> &Keys,
                                      const SearchOptions &Options = {},
                                      bool IgnoreCase = false);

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
  /// The keys that are not short, end to end, in small letters if case is
  /// ignored.
  const std::string &longText() const { return LongText; }
  /// Where in longText() each slot's key begins.
  const Table &longOffsets() const { return LongOffsets; }

  /// Looks up the string that \p O reads, of the 64-bit \p Length. The slot is
  /// in bounds for every string. A hit on a string longer than MaxShortString
  /// holds only if that equals the slot's part of longText(). With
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
    auto Difference = O.bitXor(O.load(Lengths, Slot, 64), Length);
    auto Row = multiply(O, Slot, Reader.numWords());
    for (unsigned I = 0; I != Reader.numWords(); ++I) {
      auto Stored = O.load(Words, O.add(Row, O.constant(I, 64)), 64);
      Difference = O.bitOr(Difference, O.bitXor(Stored, Read[I]));
    }
    auto Hit = O.equal(Difference, Zero);
    return {Slot, Hit, O.select(Hit, Slot, O.constant(numSlots(), 64))};
  }

private:
  explicit StringFunction(StringHash Hash) : Hash(std::move(Hash)) {}
  void storeKeys(const std::vector<std::string_view> &Keys);

  StringHash Hash;
  /// An empty slot holds a key that belongs elsewhere, so nothing matches it.
  Table Words;
  Table Lengths;
  Table Positions;
  std::string LongText;
  Table LongOffsets;
};

} // namespace perfecthash

#endif // PERFECTHASH_STRINGFUNCTION_H
