//===- Request.h - What every search starts from ----------------*- C++ -*-===//

#ifndef PERFECTHASH_LIB_REQUEST_H
#define PERFECTHASH_LIB_REQUEST_H

#include "PerfectHash/Evaluator.h"
#include "PerfectHash/Search.h"
#include "Slots.h"

namespace perfecthash {

/// SplitMix64, whose sequence is the same everywhere.
class Random {
public:
  uint64_t next() {
    uint64_t Z = State += 0x9e3779b97f4a7c15;
    Z = (Z ^ Z >> 30) * 0xbf58476d1ce4e5b9;
    Z = (Z ^ Z >> 27) * 0x94d049bb133111eb;
    return Z ^ Z >> 31;
  }
  uint64_t nextOdd() { return next() | 1; }

private:
  uint64_t State = 0;
};

struct Request {
  /// Distinct, and at least one.
  const std::vector<uint64_t> &Keys;
  unsigned Width;
  const SearchOptions &Options;
  /// Whether the first function found will do.
  bool Quick;

  size_t size() const { return Keys.size(); }
  Evaluator::Value key(size_t Position) const {
    return {Keys[Position], Width};
  }

  /// Whether to pass over a method that is unlikely to be the one chosen.
  bool skipsLongShots() const { return Quick && !Options.Only; }

  /// Whether only a few bits a key can compete.
  bool wantsSmallest() const { return skipsLongShots() && Options.PreferSize; }

  /// The narrowest word that tells the keys apart.
  HashInput hashInput() const;

  /// How many passes over the keys \p Probes pay for, and at least \p Least.
  size_t passes(size_t Probes, size_t Least) const {
    return Probes / size() > Least ? Probes / size() : Least;
  }

  /// \p Values, which are keys, in the narrowest entries.
  Table keyTable(const std::vector<uint64_t> &Values) const {
    return Table::narrowest("keys", Values, Width);
  }

  Table::Format keyFormat() const {
    return Table::Format::narrowest(Keys, Width);
  }

  /// Stores each key in the slot that \p F gives it. \p NumSpare more entries
  /// follow the last slot.
  template <class Keyed> void storeKeys(Keyed &F, unsigned NumSpare = 0) const {
    Table::Builder Slots("keys", F.NumSlots + NumSpare, keyFormat(), Keys[0]);
    // The formula reads the table while it is filled, but for Hit only.
    F.Keys = Slots.finish();
    const uint64_t *Key = Keys.data();
    forEachSlot(F, Keys, Width, [=](size_t I, uint32_t Slot) mutable {
      Slots.set(Slot, Key[I]);
    });
  }
};

/// The one function found, if any, as the result of a search.
template <class T> std::vector<T> toVariants(std::optional<T> Found) {
  if (!Found)
    return {};
  return {std::move(*Found)};
}

} // namespace perfecthash

#endif // PERFECTHASH_LIB_REQUEST_H
