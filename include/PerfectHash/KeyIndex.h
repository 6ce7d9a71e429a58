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
  /// A piece whose positions are among all the keys.
  struct Part : Piece {
    /// The number of slots in earlier parts.
    uint32_t FirstSlot;

    /// The position of \p Key, or -1, in 32 bits.
    template <class Ops> ValueOf<Ops> find(Ops &O, ValueOf<Ops> Key) const {
      return std::visit([&](const auto &F) { return find(F, O, Key); },
                        Hash.formula());
    }

    /// The same, given the formula of Hash.
    template <class Type, class Ops>
    [[gnu::always_inline]] ValueOf<Ops> find(const Type &F, Ops &O,
                                             ValueOf<Ops> Key) const {
      Probe<ValueOf<Ops>> Found = F.probe(O, Key);
      // Where keys are stored, even a miss has a slot, and its position can be
      // loaded while the key is.
      if (Positions.size() && !std::is_base_of_v<KeyedFormula, Type>)
        return O.load(Positions, Found.Index, 32);
      auto Position = Positions.size() ? O.load(Positions, Found.Slot, 32)
                                       : O.resize(Found.Slot, 32);
      auto Hit = O.resize(Found.Hit, 32);
      return O.bitOr(Position, O.sub(Hit, O.constant(1, 32)));
    }
  };

  /// It is an error if a key is repeated or there are more than MaxKeys.
  static Result<KeyIndex> build(const std::vector<uint64_t> &Keys,
                                SearchOptions Options = {});

  /// The position of \p Key among the keys given to build(), or -1.
  int32_t find(uint64_t Key) const {
    if (!isUsual())
      return findInAnyPart(Key);
    Evaluator E;
    return Parts[0].find(*Usual, E, {Key, 64}).Bits;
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
  const std::vector<Part> &parts() const { return Parts; }
  size_t numSlots() const;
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
  /// The last part whose Start is at most \p Key.
  size_t partOf(uint64_t Key) const;

  [[gnu::pure]] int32_t findInAnyPart(uint64_t Key) const;
  [[gnu::pure]] uint32_t slotInAnyPart(uint64_t Key) const;

  /// Tests Usual, and tells the compiler what follows from it.
  bool isUsual() const {
    if (Usual && (!Usual->isUsual() || !Parts[0].Positions.size()))
      __builtin_unreachable();
    return Usual;
  }

  std::vector<Part> Parts;
  /// The formula of the only part, if it has the usual shape.
  const Jenkins *Usual = nullptr;
};

} // namespace perfecthash

#endif // PERFECTHASH_KEYINDEX_H
