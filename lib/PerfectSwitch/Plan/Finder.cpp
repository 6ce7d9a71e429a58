//===- Finder.cpp - From a key to a slot ----------------------------------===//

#include "Plan/Finder.h"
#include "PerfectHash/IntervalTrie.h"
#include "PerfectHash/PrefixFunction.h"
#include "PerfectHash/StringFunction.h"

using namespace llvm;
using namespace perfectswitch;
using perfecthash::Program;
using Operand = Program::Value;

Finder perfectswitch::findPoints(ArrayRef<Case> Cases,
                                 const perfecthash::Function &Hash) {
  Finder F{Hash.method()};
  F.Key = F.Code.input(Hash.keyWidth());
  F.Found = Hash.probe(F.Code, *F.Key);
  F.NumSlots = Hash.numSlots();
  F.HitsEmptySlots = Hash.hitsEmptySlots();
  // Otherwise the function may have no slots to speak of.
  if (F.HitsEmptySlots || !haveOneOutcome(Cases))
    for (const Case &C : Cases)
      F.Slots.push_back(Hash.slotOf(C.Key));
  return F;
}

std::vector<uint32_t> perfectswitch::numberOutcomes(ArrayRef<Case> Cases) {
  DenseMap<unsigned, uint32_t> Numbers;
  std::vector<uint32_t> Slots;
  for (const Case &C : Cases)
    Slots.push_back(
        Numbers.try_emplace(C.Outcome, Numbers.size() + 1).first->second);
  return Slots;
}

Finder perfectswitch::findIntervals(std::vector<uint32_t> Slots, unsigned Width,
                                    const perfecthash::IntervalTrie &Trie) {
  Finder F{perfecthash::Method::Trie};
  Operand Slot = Trie.probe(F.Code, F.Code.input(Width));
  F.Found = {Slot, F.Code.constant(1, 1), Slot};
  F.NumSlots = *max_element(Slots) + 1;
  F.HitsEmptySlots = true;
  F.Slots = std::move(Slots);
  return F;
}

static Operand getLeast(Program &Code, Operand Value, uint64_t Limit) {
  Operand Bound = Code.constant(Limit, Value.Width);
  return Code.select(Code.less(Value, Bound), Value, Bound);
}

/// Adds the inputs and the guards. Gives the length to look up.
static Operand startString(Finder &F, const StringKey &Key,
                           const Measuring &Measure, bool LeavesEarly) {
  Program &Code = F.Code;
  Operand Length = Code.input(64);
  if (Key.End == StringKey::Ending::Unbounded)
    Length = Code.constant(Key.Reach, 64);
  Length = Code.add(Length, Code.constant(Measure.CountsNul, 64));
  Operand Checked = Length;
  if (Key.End == StringKey::Ending::Sized) {
    Operand Mask = Code.constant(Key.ReadableLengths, 64);
    Operand IsReadable =
        Code.resize(Code.lshr(Mask, getLeast(Code, Length, 63)), 1);
    if (LeavesEarly)
      F.String.IsReadable = IsReadable;
    Checked = getLeast(Code, Length, Key.Reach);
    if (!LeavesEarly && (Key.ReadableLengths | 1) != UINT64_MAX)
      Checked = Code.select(IsReadable, Checked, Code.constant(0, 64));
  }
  if (!Key.hasGuards())
    return Length;

  F.String.Checked = Checked;
  if (Key.NeedsAscii && !Measure.ChecksAscii)
    F.String.IsUnfit = perfecthash::hasNonAscii(Code, Checked, Key.Reach);
  if (Key.NeedsShort) {
    Operand IsLong = Code.equal(Checked, Code.constant(Key.Reach, 64));
    F.String.IsUnfit =
        F.String.IsUnfit ? Code.bitOr(*F.String.IsUnfit, IsLong) : IsLong;
  }
  // The guards and the hash then make the same reads.
  return is_contained(Key.Words, "") ? Length : Checked;
}

Finder perfectswitch::findWords(ArrayRef<Case> Cases, const StringKey &Key,
                                const Measuring &Measure,
                                const perfecthash::StringFunction &Hash,
                                bool LeavesEarly) {
  Finder F{Hash.method()};
  Operand Length = startString(F, Key, Measure, LeavesEarly);
  uint64_t WordLengths = 0;
  for (StringRef Word : Key.Words)
    WordLengths |= Word.size() < 63 ? uint64_t(1) << Word.size() : 0;
  bool IsScreened = (F.String.Checked && F.String.Checked->Id == Length.Id) ||
                    (LeavesEarly && Key.ReadableLengths == WordLengths);
  F.Found = Hash.probe(F.Code, Length,
                       Key.End == StringKey::Ending::Sized && !IsScreened);
  F.NumSlots = Hash.numSlots();
  if (Key.ToleratesFalseHits) {
    F.Found = {F.Found.Slot, F.Code.constant(1, 1), F.Found.Slot};
  } else if (Hash.hasLongKeys()) {
    Operand Start = F.Code.load(Hash.starts(), F.Found.Slot, 64);
    F.String.Long = {F.Found.Hit, F.Code.loadText(Hash.text(), Start)};
    F.Found.Hit = F.Code.input(1);
    F.Found.Index = F.Code.select(F.Found.Hit, F.Found.Slot,
                                  F.Code.constant(F.NumSlots, 64));
  }
  std::vector<uint32_t> SlotOfWord(Key.Words.size());
  for (uint32_t Slot = 0; Slot != F.NumSlots; ++Slot)
    if (auto Position = static_cast<int32_t>(Hash.positions()[Slot]);
        Position >= 0)
      SlotOfWord[Position] = Slot;
  for (const Case &C : Cases)
    F.Slots.push_back(SlotOfWord[C.Key]);
  F.HitsEmptySlots = Key.ToleratesFalseHits || Cases.size() != Key.Words.size();
  return F;
}

Finder perfectswitch::findPrefixes(ArrayRef<Case> Cases, const StringKey &Key,
                                   const Measuring &Measure,
                                   const perfecthash::PrefixFunction &Hash,
                                   bool LeavesEarly) {
  Finder F{Hash.method()};
  F.Found =
      Hash.probe(F.Code, startString(F, Key, Measure, LeavesEarly),
                 Key.End == StringKey::Ending::Sized ? SIZE_MAX : Key.Reach);
  F.NumSlots = Hash.numSlots();
  for (const Case &C : Cases)
    F.Slots.push_back(Hash.slotOf(C.Key));
  F.HitsEmptySlots = Cases.size() != Key.Words.size();
  return F;
}
