//===- Probes.cpp - The inputs that a test function gets ------------------===//

#include "Probes.h"
#include "Instrument.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include <random>

using namespace llvm;
using namespace switchdiff;

constexpr unsigned MaxExhaustiveWidth = 16;
/// A slot then escapes every random miss about once in 50 times.
constexpr unsigned MissesPerEntry = 4;

static unsigned getWidth(const Function &F) {
  return F.getFnAttributeAsParsedInteger("width");
}

static Key toKey(const APInt &Bits) {
  APInt Wide = Bits.zextOrTrunc(128);
  return Key(Wide.extractBitsAsZExtValue(64, 64)) << 64 |
         Wide.extractBitsAsZExtValue(64, 0);
}

static Key randomKey(std::mt19937_64 &Random) {
  Key High = Random();
  return High << 64 | Random();
}

std::vector<Key> switchdiff::probesFromKeys(const Function &F) {
  std::vector<Key> Keys;
  for (StringRef Text : split(F.getFnAttribute("keys").getValueAsString(), ' '))
    Keys.push_back(toKey(APInt(128, Text, 16)));
  if (F.hasFnAttribute("only-keys"))
    return Keys;

  std::mt19937_64 Random;
  std::vector<Key> Probes;
  unsigned Width = getWidth(F);
  if (Width <= MaxExhaustiveWidth) {
    // The bits above the condition's are noise, which must not matter.
    for (unsigned Value = 0; Value < 1U << Width; ++Value)
      Probes.push_back(Key(Random()) << Width | Value);
    return Probes;
  }
  for (unsigned Bit = 0; Bit < Width; ++Bit) {
    Key Mask = Key(1) << Bit;
    append_range(Probes, std::array{Mask, Mask - 1, -Mask,
                                    Keys[Random() % Keys.size()] ^ Mask});
  }
  Key Previous = Keys.back();
  for (Key K : Keys) {
    Key Step = K - Previous, Other = Keys[Random() % Keys.size()];
    append_range(
        Probes, std::array{K, K - 1, K + 1, K + Step, Previous - Step,
                           Other + Step, K ^ Key(1) << Random() % Width,
                           K ^ Key(1) << (Width - 1), K + 64, K + 256,
                           K + 0x10000, K + (Key(1) << 32), randomKey(Random)});
    Previous = K;
  }
  return Probes;
}

static void collectEntries(const Constant *C, std::vector<Key> &Entries) {
  if (const auto *Integer = dyn_cast<ConstantInt>(C))
    return Entries.push_back(toKey(Integer->getValue()));
  for (unsigned N = 0; C->getType()->isAggregateType(); ++N) {
    const Constant *Element = C->getAggregateElement(N);
    if (!Element)
      return;
    collectEntries(Element, Entries);
  }
}

std::vector<Key> switchdiff::probesFromTables(Function &F) {
  if (F.hasFnAttribute("only-keys") || getWidth(F) <= MaxExhaustiveWidth)
    return {};
  SetVector<GlobalVariable *> Tables;
  for (Instruction &I : instructions(F))
    for (Value *Operand : I.operands())
      if (isa<Constant>(Operand) && getTable(Operand))
        Tables.insert(getTable(Operand));

  std::vector<Key> Probes;
  for (GlobalVariable *Table : Tables)
    collectEntries(Table->getInitializer(), Probes);
  std::mt19937_64 Random;
  for (size_t N = Probes.size() * MissesPerEntry; N; --N)
    Probes.push_back(randomKey(Random));
  return Probes;
}
