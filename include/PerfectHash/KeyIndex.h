//===- KeyIndex.h - Look keys up at run time --------------------*- C++ -*-===//
//
//   Result<KeyIndex> Index = KeyIndex::build({404, 200, 503});
//   Index->find(200); // 1
//   Index->find(201); // -1
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_KEYINDEX_H
#define PERFECTHASH_KEYINDEX_H

#include "PerfectHash/CSource.h"
#include "PerfectHash/Evaluator.h"
#include "PerfectHash/Search.h"

namespace perfecthash {

/// The positions of a fixed set of 64-bit keys. It is immutable, so any number
/// of threads may use one.
class KeyIndex {
public:
  /// It is an error if a key is repeated or there are more than MaxKeys.
  static Result<KeyIndex> build(const std::vector<uint64_t> &Keys,
                                SearchOptions Options = {});

  /// The position of \p Key among the keys given to build(), or -1.
  int32_t find(uint64_t Key) const {
    if (!isUsual())
      return findInAnyPart(Key);
    Evaluator E;
    return findIn(Parts[0], *Usual, E, {Key, 64}).Bits;
  }

  /// A number below numSlots() that no other key has. It is faster than find(),
  /// but \p Key must be one of the keys.
  uint32_t slotOf(uint64_t Key) const {
    if (!isUsual())
      return slotInAnyPart(Key);
    Evaluator E;
    return Usual->slot(E, {Key, 64}).Bits;
  }

  /// One part, unless no allowed method could take the whole set.
  const std::vector<Piece> &parts() const { return Parts; }
  size_t numSlots() const { return countSlots(Parts); }
  /// The size of all tables.
  size_t bytes() const;
  /// The size of the tables, stored keys and positions aside.
  size_t slotTableBytes() const;

  /// A C function `int32_t Name(uint64_t key)` that does what find() does.
  std::string toC(const std::string &Name) const {
    return collect([&](const TextSink &Sink) { writeC(Name, Sink); });
  }
  void writeC(const std::string &Name, const TextSink &Sink) const;

private:
  /// The position of \p Key, or -1, in 32 bits. \p F is the formula of \p P.
  template <class Type, class Ops>
  [[gnu::always_inline]] static ValueOf<Ops>
  findIn(const Piece &P, const Type &F, Ops &O, ValueOf<Ops> Key) {
    Probe<ValueOf<Ops>> Found = F.probe(O, Key);
    // Where keys are stored, even a miss has a slot, and its position can be
    // loaded while the key is.
    if (P.Positions.size() && !std::is_base_of_v<KeyedFormula, Type>)
      return O.load(P.Positions, Found.Index, 32);
    auto Position = P.Positions.size() ? O.load(P.Positions, Found.Slot, 32)
                                       : O.resize(Found.Slot, 32);
    auto Hit = O.resize(Found.Hit, 32);
    return O.bitOr(Position, O.sub(Hit, O.constant(1, 32)));
  }

  [[gnu::pure]] int32_t findInAnyPart(uint64_t Key) const;
  [[gnu::pure]] uint32_t slotInAnyPart(uint64_t Key) const;

  /// Tests Usual, and tells the compiler what follows from it.
  bool isUsual() const {
    if (Usual && (!Usual->isUsual() || !Parts[0].Positions.size()))
      __builtin_unreachable();
    return Usual;
  }

  std::vector<Piece> Parts;
  /// The formula of the only part, if it has the usual shape.
  const Jenkins *Usual = nullptr;
};

} // namespace perfecthash

#endif // PERFECTHASH_KEYINDEX_H
