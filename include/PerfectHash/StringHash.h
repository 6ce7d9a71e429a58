//===- StringHash.h - From a string to its slot -----------------*- C++ -*-===//
//
// A string is read as a few words, these are mixed into one integer, and one of
// the integer methods gives its slot. Telling a miss is left to the user.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_STRINGHASH_H
#define PERFECTHASH_STRINGHASH_H

#include "PerfectHash/Search.h"
#include "PerfectHash/StringDigest.h"

namespace perfecthash {

inline constexpr size_t MaxStringLength = size_t(1) << 20;

/// \p Key, in small letters if case is ignored.
std::string normalizeCase(std::string_view Key, bool IgnoreCase);

/// The earliest repetition among \p Keys.
std::optional<Duplicate>
findDuplicateString(const std::vector<std::string_view> &Keys, bool IgnoreCase);

class StringHash {
public:
  /// What a slot will be compared with, which decides how strings are read and
  /// what a slot costs.
  enum class Storage : uint8_t {
    Words,
    /// A slot holds only the number of a row of words.
    Rows,
    Text
  };

  /// It is an error if a key is repeated or is longer than MaxStringLength.
  static Result<StringHash> build(const std::vector<std::string_view> &Keys,
                                  const SearchOptions &Options, bool IgnoreCase,
                                  Storage Stored);

  const StringReader &reader() const { return Reader; }
  uint32_t numSlots() const { return countSlots(Pieces); }
  /// Of the first piece, in the rare case that the set had to be split.
  Method method() const {
    return Pieces.empty() ? AllMethods[0] : Pieces.front().Hash.method();
  }

  /// The position of the key in each slot, or \p NoKey.
  std::vector<uint64_t> getOwners(const std::vector<std::string_view> &Keys,
                                  uint64_t NoKey) const;

  /// A 64-bit slot, in bounds for every string, from the \p Words that reader()
  /// gave. The set is not empty.
  template <class Ops>
  ValueOf<Ops> slot(Ops &O, const std::array<ValueOf<Ops>, 4> &Words,
                    ValueOf<Ops> Length) const {
    auto Key = Digest(O, Reader, Words, Length);
    // The string is compared anyway, so the method's own test for a miss is
    // used only if its slot would be out of bounds without.
    auto InPiece = [&](const Piece &P) {
      auto Found = P.Hash.probe(O, Key);
      auto Slot = O.resize(Found.Slot, 64);
      if (!isSlotAlwaysInBounds(P.Hash.method()))
        Slot = O.select(Found.Hit, Slot, O.constant(0, 64));
      return O.add(Slot, O.constant(P.FirstSlot, 64));
    };
    return joinPieces(Pieces, InPiece,
                      [&](uint64_t Pivot, auto Below, auto Above) {
                        auto Low = Below();
                        auto High = Above();
                        return O.select(isBelow(O, Key, Pivot), Low, High);
                      });
  }

private:
  explicit StringHash(StringReader Reader) : Reader(std::move(Reader)) {}

  static constexpr bool isSlotAlwaysInBounds(Method M) {
    return M == Method::Simple || M == Method::Jenkins ||
           M == Method::JenkinsStable || M == Method::Chm;
  }

  StringReader Reader;
  StringDigest Digest;
  std::vector<Piece> Pieces;
};

} // namespace perfecthash

#endif // PERFECTHASH_STRINGHASH_H
