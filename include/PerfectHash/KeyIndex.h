//===- KeyIndex.h - Look keys up at run time --------------------*- C++ -*-===//
//
//   Result<KeyIndex> Index = KeyIndex::build({404, 200, 503});
//   Index->find(200); // 1
//   Index->find(201); // -1
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_KEYINDEX_H
#define PERFECTHASH_KEYINDEX_H

#include "PerfectHash/Search.h"

namespace perfecthash {

/// The positions of a fixed set of 64-bit keys. It is immutable, so any number
/// of threads may use one.
class KeyIndex {
public:
  /// The keys from LowestKey up to the next part's.
  struct Part : Piece {
    /// The position of the key in each slot, and -1 where there is none and
    /// after the last. Empty if each key's slot is its position.
    Table Positions;

    /// The position of \p Key, or -1, in 32 bits.
    template <class Type, class Ops>
    ValueOf<Ops> find(const Type &F, Ops &O, ValueOf<Ops> Key) const {
      Probe<ValueOf<Ops>> Found = F.probe(O, Key);
      if (Positions.size())
        return O.load(Positions, Found.Index, 32);
      auto Slot = O.resize(Found.Slot, 32);
      return O.select(Found.Hit, Slot, O.constant(-1, 32));
    }
  };

  /// It is an error if a key is repeated or there are more than MaxKeys.
  static Result<KeyIndex> build(const std::vector<uint64_t> &Keys,
                                SearchOptions Options = {});

  /// The position of \p Key among the keys given to build(), or -1.
  int32_t find(uint64_t Key) const;
  /// Finds \p Count keys, faster than one by one.
  void find(const uint64_t *Keys, size_t Count, int32_t *Positions) const;

  /// One part, unless no allowed method could take the whole set.
  const std::vector<Part> &parts() const { return Parts; }
  size_t numSlots() const;
  /// The size of all tables.
  size_t bytes() const;
  /// The size of the tables, stored keys and positions aside.
  size_t slotTableBytes() const;

  /// A C function `int32_t Name(uint64_t key)` that does what find() does.
  std::string toC(const std::string &Name) const;

private:
  /// The last part whose LowestKey is at most \p Key, or else the first.
  size_t partOf(uint64_t Key) const;

  std::vector<Part> Parts;
};

} // namespace perfecthash

#endif // PERFECTHASH_KEYINDEX_H
