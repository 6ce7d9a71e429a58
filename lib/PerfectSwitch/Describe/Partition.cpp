//===- Partition.cpp - Where each key goes --------------------------------===//

#include "Describe/Partition.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;
using namespace perfectswitch;

/// How far from a key a miss is taken to fall.
static constexpr double MissReach = 8;

bool perfectswitch::mayChangeKey(const Instruction &I) {
  return I.mayWriteToMemory() && !I.isDebugOrPseudoInst() &&
         !isa<AssumeInst, NoAliasScopeDeclInst>(I);
}

const ScanLoop::Counter *ScanLoop::findCounter(const Value *V) const {
  const Counter *Found =
      find_if(Counters, [&](const Counter &C) { return C.Phi == V; });
  return Found == Counters.end() ? nullptr : Found;
}

SwitchInst *Partition::getSwitch() const {
  return Kind == Source::Switch ? cast<SwitchInst>(Root) : nullptr;
}

SmallVector<Instruction *, 2>
Partition::getDraftOf(ArrayRef<Value *> Values) const {
  SmallSetVector<Instruction *, 2> Needed;
  auto Visit = [&](auto &Self, Value *V) -> void {
    auto *I = dyn_cast<Instruction>(V);
    if (!I || I->getParent() != Draft.get() || Needed.contains(I))
      return;
    for (Value *Operand : I->operand_values())
      Self(Self, Operand);
    Needed.insert(I);
  };
  for (Value *V : Values)
    Visit(Visit, V);
  return Needed.takeVector();
}

bool Partition::keepsOldCode() const {
  return Kind == Source::Scan || !Assumptions.empty() ||
         any_of(Edges, [&](const Edge &E) { return E.Before == Root; }) ||
         (String &&
          (String->NeedsAscii || String->NeedsNoNul || String->NeedsShort ||
           String->AtPageEnd == StringKey::PageRule::RunOldCode));
}

StringRef Partition::getNoun() const {
  if (Kind == Source::Search)
    return String ? "string chain" : "search";
  return Kind == Source::Switch ? "switch" : "scan";
}

static void printString(raw_ostream &OS, const StringKey &S) {
  constexpr StringLiteral Endings[] = {"terminated", "sized", "unbounded"};
  constexpr StringLiteral PageRules[] = {"", ", old code at a page's end",
                                         ", words decide at a page's end"};
  OS << Endings[static_cast<size_t>(S.End)] << " string"
     << (S.MatchesPrefixes ? S.IsBackwards ? ", suffixes" : ", prefixes" : "")
     << (S.IgnoresCase ? ", any case" : "") << (S.NeedsAscii ? ", ASCII" : "")
     << (S.NeedsNoNul ? ", no NUL" : "") << ", reads up to " << S.Reach
     << " bytes" << PageRules[static_cast<size_t>(S.AtPageEnd)];
}

void Partition::print(raw_ostream &OS) const {
  ModuleSlotTracker Names(Root->getModule());
  Names.incorporateFunction(*Root->getFunction());
  auto PrintValue = [&](const Value *V) {
    const auto *I = dyn_cast<Instruction>(V);
    if (I && I->getParent() == Draft.get())
      OS << '(' << I->getOpcodeName() << ')';
    else
      V->printAsOperand(OS, /*PrintType=*/false, Names);
  };
  auto PrintEdge = [&](const Edge &E) {
    OS << " -> ";
    if (E.Before == Root)
      OS << "the old code";
    else if (!E.To)
      OS << "rows";
    else
      PrintValue(E.To);
    if (E.Before && E.Before != Root)
      OS << " at " << E.Before->getOpcodeName();
    for (const Value *V : E.Values) {
      OS << ' ';
      PrintValue(V);
    }
    OS << '\n';
  };

  OS << getNoun() << " in " << Root->getFunction()->getName() << " on ";
  if (String)
    printString(OS, *String);
  interleaveComma(Fields, OS, [&](const KeyField &F) {
    PrintValue(F.Source);
    OS << '[' << F.Shift + F.Width - 1 << ':' << F.Shift << ']';
  });
  if (!Assumptions.empty())
    OS << ", assumptions: " << Assumptions.size();
  OS << '\n';
  for (const Label &L : Labels) {
    OS << "  ";
    if (String) {
      printEscapedString(String->Words[L.Low], OS << '"');
      OS << '"';
    } else {
      OS << L.Low;
    }
    if (L.High != L.Low)
      OS << ".." << L.High;
    PrintEdge(Edges[L.Edge]);
  }
  if (IsDefaultReachable) {
    OS << "  others";
    PrintEdge(Edges.front());
  }
}

/// Misses are taken to fall next to keys, as unlisted values of the same
/// enumeration do.
void perfectswitch::normalizeTraffic(Partition &P) {
  double Hits = 0, Neighbours = 0;
  for (size_t I = 0, N = P.Labels.size(); I != N; ++I) {
    Label &L = P.Labels[I];
    auto GetRoom = [&](size_t Above) {
      bool IsUnbounded = Above == 0 || Above == N || P.String;
      uint64_t Gap = IsUnbounded
                         ? UINT64_MAX
                         : P.Labels[Above].Low - P.Labels[Above - 1].High - 1;
      return std::min(static_cast<double>(Gap) / 2, MissReach);
    };
    L.Flow.Misses = GetRoom(I) + GetRoom(I + 1);
    Hits += L.Flow.Hits;
    Neighbours += L.Flow.Misses;
  }
  for (Label &L : P.Labels) {
    L.Flow.Hits = Hits > 0 ? L.Flow.Hits / Hits
                           : 1 / static_cast<double>(P.Labels.size());
    L.Flow.Misses = P.IsDefaultReachable ? L.Flow.Misses / Neighbours : 0;
  }
  if (!P.IsDefaultReachable)
    P.Load.MissRate = 0;
  else if (P.Load.ProfileCount > 0 && !P.Load.MissRate)
    P.Load.MissRate = std::max(1 - Hits / P.Load.ProfileCount, 0.0);
}
