//===- Effort.cpp - What the old code of a search costs -------------------===//

#include "Explore/Effort.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr size_t NumHitSamples = 48;
static constexpr size_t NumMissSamples = 16;
/// A call of strcmp or memcmp on a short string, or of a small function. With
/// its test, a chain takes about seven cycles for each literal.
static constexpr double CallCycles = 5.5;
/// Typical of x86-64, which has the shortest.
static constexpr size_t InstructionBytes = 4;
static constexpr size_t CallBytes = 5;
/// Moving a value into place for a call or a phi.
static constexpr size_t RegisterMoveBytes = 3, ConstantMoveBytes = 5,
                        AddressMoveBytes = 7;
/// Stands for the sum of the weights, which only have to keep their ratios.
static constexpr double ProfileCount = 1 << 20;

Sampler::Sampler(Machine &M, const Division &D) {
  SmallVector<KeySample, 64> Samples;
  ArrayRef<Label> Labels = D.P.Labels;
  auto Add = [&](size_t Number, size_t Count, uint32_t Noise) {
    const Label &L = Labels[(2 * Number + 1) * Labels.size() / (2 * Count)];
    (Noise ? Misses : Hits) |= uint64_t(1) << Samples.size();
    Samples.push_back(D.Sample(D.P, L, Noise));
    Results.push_back(Noise ? D.RestOutcome : L.Edge);
  };
  for (size_t I = 0, Count = std::min(Labels.size(), NumHitSamples); I != Count;
       ++I)
    Add(I, Count, 0);
  for (size_t I = 0; I != NumMissSamples; ++I)
    Add(I, NumMissSamples, 1 + 13 * I);
  Members = M.W.Sets.evaluate(Samples);
  M.W.Sets.spend(Members.size() / 2);
  if (uint64_t RealMisses = Misses & getMembers(D.Rest))
    Misses = RealMisses;
}

uint64_t Sampler::getMembers(KeySet Keys) const {
  return isLeaf(Keys) ? -uint64_t(Keys == AllKeys) : Members[Keys];
}

Traffic Sampler::getTraffic(uint64_t Mask) const {
  return {static_cast<double>(popcount(Mask & Hits)) / popcount(Hits),
          static_cast<double>(popcount(Mask & Misses)) / popcount(Misses)};
}

Effort Sampler::getEffort(const Stretch &S, uint64_t Mask) const {
  Traffic Through = getTraffic(getMembers(S.Keys) & Mask);
  return {
      Through,   static_cast<double>(S.Instructions),    S.Calls * CallCycles,
      S.NumWays, getTraffic(getMembers(S.Taken) & Mask), S.IsJump};
}

static void addEffort(std::vector<Effort> &Efforts, const Effort &E) {
  if (E.Through.Hits + E.Through.Misses > 0)
    Efforts.push_back(E);
}

static size_t countMoveBytes(const Value *V) {
  if (!isa<Constant>(V))
    return RegisterMoveBytes;
  return isa<ConstantData>(V) ? ConstantMoveBytes : AddressMoveBytes;
}

static size_t countOwnBytes(const Instruction &I) {
  if (isIgnorable(I) || isa<PHINode, GetElementPtrInst, CastInst>(I))
    return 0;
  if (const auto *Switch = dyn_cast<SwitchInst>(&I))
    return 2 * InstructionBytes * Switch->getNumCases();
  // It becomes an operand of its compare.
  if (isa<LoadInst>(I) && I.hasOneUse() && isa<ICmpInst>(I.user_back()))
    return 0;
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return InstructionBytes;
  size_t Bytes = CallBytes;
  for (const Value *Argument : Call->args()) {
    Bytes += countMoveBytes(Argument);
    // A literal that nothing else uses goes with the code.
    if (const auto *Literal = dyn_cast<GlobalVariable>(Argument);
        Literal && Literal->hasLocalLinkage() && Literal->hasOneUse())
      Bytes += I.getDataLayout().getTypeAllocSize(Literal->getValueType());
  }
  return Bytes;
}

static size_t countOwnBytes(const BasicBlock &BB, const Instruction *Root) {
  size_t Bytes = 0;
  for (const Instruction &I :
       make_range(Root->getParent() == &BB ? Root->getIterator() : BB.begin(),
                  BB.end()))
    Bytes += countOwnBytes(I);
  for (const BasicBlock *To :
       SmallPtrSet<const BasicBlock *, 4>(succ_begin(&BB), succ_end(&BB)))
    for (const PHINode &Phi : To->phis())
      if (const Value *Result = Phi.getIncomingValueForBlock(&BB);
          isa<Constant>(Result))
        Bytes += countMoveBytes(Result);
  return Bytes;
}

size_t perfectswitch::countBytes(ArrayRef<BasicBlock *> Blocks,
                                 const Instruction &Root) {
  size_t Bytes = 0;
  for (const BasicBlock *BB : Blocks)
    if (BB->getParent() == Root.getFunction())
      Bytes += countOwnBytes(*BB, &Root);
  return Bytes;
}

/// Branch weights say how much of the input takes each stretch.
static void applyProfile(Machine &M, const Sampler &Samples, Exits &Found,
                         Division &D) {
  double HitShare = 0;
  D.P.OldEffort.clear();
  for (const Stretch &S : M.Stretches) {
    if (!Found.isInSearch(S.VisitId))
      continue;
    Effort E = Samples.getEffort(S);
    // A hit is what parts from the misses.
    if (E.Through.Misses > 0 && S.NumWays > 1)
      HitShare += E.Taken.Misses == 0 ? S.TakenProbability
                  : E.Taken.Misses == E.Through.Misses && S.NumWays == 2
                      ? S.Probability - S.TakenProbability
                      : 0;
    E.Through = {S.Probability, S.Probability};
    E.Taken = {S.TakenProbability, S.TakenProbability};
    addEffort(D.P.OldEffort, E);
  }
  D.P.Load.ProfileCount = ProfileCount;
  D.P.Load.MissRate = std::clamp(1 - HitShare, 0.0, 1.0);
}

void perfectswitch::measureSearch(Machine &M, Exits &Found, Division &D) {
  Sampler Samples(M, D);
  SmallVector<unsigned, 64> Skipped;
  for (Diagram Outcome : Samples.Results)
    Skipped.push_back(Found.countSkipped(Outcome));
  uint64_t Remaining = 0;
  unsigned VisitId = UINT_MAX;
  for (const Stretch &S : M.Stretches) {
    if (!Found.isInSearch(S.VisitId))
      continue;
    if (std::exchange(VisitId, S.VisitId) != S.VisitId)
      for (auto [Number, Count] : enumerate(Skipped))
        Remaining |= uint64_t(Count <= VisitId) << Number;
    addEffort(D.P.OldEffort, Samples.getEffort(S));
    addEffort(D.P.RemainingEffort, Samples.getEffort(S, Remaining));
  }
  if (M.HasProfile && M.From.Root->getFunction()->hasProfileData())
    applyProfile(M, Samples, Found, D);

  for (auto [Id, V] : enumerate(M.Visits))
    if (Found.isInSearch(Id))
      D.P.OldBytes += countBytes(V.Blocks.getArrayRef(), *D.P.Root);
}
