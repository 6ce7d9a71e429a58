//===- CompactStrings.h - A small C lookup of strings -----------*- C++ -*-===//
//
// Where StringFunction keeps up to four words in every slot, this keeps where
// the key is in one copy of the text, and compares a string with that. Up to 64
// bytes it does so with no branch.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_COMPACTSTRINGS_H
#define PERFECTHASH_COMPACTSTRINGS_H

#include "PerfectHash/StringHash.h"
#include "PerfectHash/TextList.h"

namespace perfecthash {

class CompactStrings {
public:
  /// As StringFunction::build().
  static Result<CompactStrings> build(const std::vector<std::string_view> &Keys,
                                      const SearchOptions &Options = {},
                                      bool IgnoreCase = false);

  /// Writes `int32_t Name(const char *s, size_t n)`, which gives a position or
  /// -1. It calls `Name_key`, which keys() writes.
  void writeC(const std::string &Name, const TextSink &Sink) const;

  const TextList &keys() const { return Keys; }
  Method method() const { return Hash.method(); }
  uint32_t numSlots() const { return Hash.numSlots(); }
  /// The size of all that a lookup reads.
  size_t tableBytes() const;

private:
  CompactStrings(StringHash Hash, const std::vector<std::string_view> &Keys);

  /// What the compare needs from a string and from its slot.
  struct Operands {
    Program::Value Position, Start, Length, NumUnread, Head, Tail;
    /// Offsets between the ends, each followed by the string's word there.
    std::vector<Program::Value> Middle;

    std::vector<Program::Value> all() const;
  };
  Operands record(Program &P) const;

  StringHash Hash;
  size_t MinLength = SIZE_MAX;
  TextList Keys;
  /// An empty slot holds a key that belongs elsewhere, so nothing matches it.
  Table Positions;
  /// From the first key's start.
  Table Starts;
  Table Lengths;
  /// The bits of each end's word that are not the key's. Empty if all are.
  Table Unread;
};

} // namespace perfecthash

#endif // PERFECTHASH_COMPACTSTRINGS_H
