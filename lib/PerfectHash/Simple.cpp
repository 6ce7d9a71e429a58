//===- Simple.cpp - Trying cheap hashes until one is perfect --------------===//

#include "Request.h"
#include <utility>

using namespace perfecthash;
using Family = Simple::Family;

namespace {

/// Tries hashes into a table of one size.
class Trials {
public:
  Trials(const Request &R, HashInput Input, uint32_t NumSlots)
      : R(R), LastTrial(NumSlots) {
    F.Input = Input;
    F.NumSlots = NumSlots;
  }

  /// Tries the families that cost no more than a multiplication.
  bool tryCheap() {
    if (!isPowerOf2(F.NumSlots))
      return false;
    return tryOne<Family::Mask>(0) || tryDistances<Family::Shift>() ||
           (R.Options.HasFastPext && tryExtract());
  }

  bool tryAll(bool IsLastChance) {
    if (tryCheap() || tryMultipliers(IsLastChance))
      return true;
    return isPowerOf2(F.NumSlots) && (tryDistances<Family::Rotate>() ||
                                      tryDistances<Family::RotateXor>() ||
                                      tryDistances<Family::RotateAdd>() ||
                                      tryDistances<Family::RotateSub>());
  }

  /// The hash of the last trial, which succeeded.
  Simple finish() {
    R.storeKeys(F);
    return F;
  }

private:
  /// The family is a template argument to keep its switch out of the loop.
  template <Family Kind> bool tryOne(uint64_t Operand) {
    Evaluator E;
    F.Kind = Kind;
    F.Operand = Operand;
    uint32_t Trial = ++NumTrials;
    for (size_t I = 0; I != R.size(); ++I) {
      uint64_t Slot = F.slot(E, R.key(I)).Bits;
      if (std::exchange(LastTrial[Slot], Trial) == Trial) {
        NumProbes += I;
        return false;
      }
    }
    return true;
  }

  template <Family Kind> bool tryDistances() {
    for (unsigned By = 1; By != F.Input.Width; ++By)
      if (tryOne<Kind>(By))
        return true;
    return false;
  }

  bool tryMultipliers(bool IsLastChance);
  bool tryExtract();

  const Request &R;
  Simple F;
  /// For each slot, the trial that last put a key there.
  std::vector<uint32_t> LastTrial;
  uint32_t NumTrials = 0;
  size_t NumProbes = 0;
};

} // namespace

bool Trials::tryMultipliers(bool IsLastChance) {
  // A random hash is perfect once in e^(pairs / slots) trials. Beyond e^8 only
  // regular keys have a chance, and those tend to succeed early.
  uint64_t NumPairs = uint64_t(R.size()) * (R.size() - 1) / 2;
  size_t Probes = NumPairs <= 8 * uint64_t(F.NumSlots) ? 16384 : 4096;
  // The last chance of a hash with no table is worth a millisecond.
  if (IsLastChance && NumPairs <= 10 * uint64_t(F.NumSlots) && R.size() <= 128)
    Probes = 400'000;
  size_t Budget = NumProbes + Probes + 2 * R.size();
  for (Random Rng; NumProbes < Budget;)
    if (tryOne<Family::Multiply>(Rng.nextOdd()))
      return true;
  return false;
}

bool Trials::tryExtract() {
  // Each bit costs a pass over the keys.
  if (R.size() > 256)
    return false;
  uint64_t Mask = 0;
  for (uint64_t Key : R.Keys)
    Mask |= (Key ^ R.Keys[0]) & lowMask(F.Input.Width);
  // From the top, drop each bit that the keys can do without.
  std::vector<uint64_t> Masked(R.size());
  for (uint64_t Bit = uint64_t(1) << 63; Bit; Bit >>= 1) {
    if (!(Mask & Bit))
      continue;
    for (size_t I = 0; I != R.size(); ++I)
      Masked[I] = R.Keys[I] & (Mask ^ Bit);
    if (!findDuplicate(Masked))
      Mask ^= Bit;
  }
  return Evaluator::popcount({Mask, 64}).Bits <= log2Ceil(F.NumSlots) &&
         tryOne<Family::Extract>(Mask);
}

std::vector<Simple> Simple::search(const Request &R) {
  // Luck this good is too rare in a large set to delay other methods for.
  if (R.skipsLongShots())
    return {};

  HashInput Input = R.hashInput();
  uint64_t Least = R.Options.Minimal ? R.size() : powerOf2Ceil(R.size());
  uint64_t Most = R.Options.Minimal ? Least : Least * (R.size() <= 64 ? 8 : 4);
  for (uint64_t NumSlots = Least; NumSlots <= Most; NumSlots *= 2) {
    Trials Smallest(R, Input, NumSlots);
    if (!Smallest.tryAll(NumSlots == Most && Most != Least &&
                         !R.Options.PreferSize))
      continue;
    std::vector<Simple> Found = {Smallest.finish()};
    if (Found[0].Kind >= Family::Multiply && NumSlots < Most) {
      Trials Cheaper(R, Input, 2 * NumSlots);
      if (Cheaper.tryCheap())
        Found.push_back(Cheaper.finish());
    }
    return Found;
  }
  return {};
}
