//===- Remarks.cpp - What the pass tells the user -------------------------===//

#include "Drive/Remarks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace perfectswitch;
using ore::NV;

/// Fewer are never worth a lookup, whatever stands in its way.
static constexpr size_t MinNotableCases = 4;

static std::string formatCycles(const Price &Cost) {
  return formatv("{0:F1}", Cost.cycles());
}

static void describe(DiagnosticInfoOptimizationBase &R, const Offer &O,
                     const Price &Baseline) {
  R << NV("Method", O.Method) << " (" << NV("Form", O.Form)
    << " form): " << NV("TableBytes", O.Cost.tableBytes()) << " table bytes, "
    << NV("Cycles", formatCycles(O.Cost)) << " cycles and "
    << NV("Bytes", O.Cost.bytes()) << " bytes against LLVM's "
    << NV("BaselineCycles", formatCycles(Baseline)) << " cycles and "
    << NV("BaselineBytes", Baseline.bytes()) << " bytes";
}

template <class Remark>
static void
emitAs(OptimizationRemarkEmitter &Emitter, const BasicBlock &Block,
       const Report &Subject, StringRef Name, StringRef Verb,
       function_ref<void(DiagnosticInfoOptimizationBase &)> Explain) {
  Emitter.emit([&] {
    Remark R(PassName, Name, Subject.Place, &Block);
    R << Verb << NV("Source", Subject.Noun) << " of "
      << NV("Cases", Subject.NumCases) << " cases";
    if (!Subject.Table.empty())
      R << " in '" << NV("Table", Subject.Table) << "'";
    Explain(R);
    if (Subject.NumClusters)
      R << ore::setExtraArgs() << NV("Clusters", Subject.NumClusters);
    return R;
  });
}

void Report::emit(OptimizationRemarkEmitter &Emitter,
                  const BasicBlock &Block) const {
  for (const Offer &Candidate : Candidates)
    emitAs<OptimizationRemarkAnalysis>(
        Emitter, Block, *this, "Candidate", "candidate for ",
        [&](auto &R) { describe(R << ": ", Candidate, *Baseline); });
  if (!Why)
    return emitAs<OptimizationRemark>(
        Emitter, Block, *this, "Rewritten", "rewrote ",
        [&](auto &R) { describe(R << " with ", *Best, *Baseline); });

  auto Explain = [&](DiagnosticInfoOptimizationBase &R) {
    R << " alone: " << NV("Reason", Why->Reason);
    if (Best)
      describe(R << "; the best was ", *Best, *Baseline);
  };
  size_t Size = NumClusters ? NumClusters : NumCases;
  if ((Why->Kind == Refusal::Obstacle && NumCases >= MinNotableCases) ||
      (Why->Kind == Refusal::Cost && Size >= MinNotableKeys))
    emitAs<OptimizationRemarkMissed>(Emitter, Block, *this, Why->Name, "left ",
                                     Explain);
  else
    emitAs<OptimizationRemarkAnalysis>(Emitter, Block, *this, Why->Name,
                                       "left ", Explain);
}

/// Debug information does not mark them, so this goes by the path.
bool perfectswitch::isInSystemHeader(const DILocation &Place) {
  std::string Path = Place.getFilename().str();
  if (!StringRef(Path).starts_with("/"))
    Path = (Place.getDirectory() + "/" + Path).str();
  auto Has = [&](StringRef Part) { return StringRef(Path).contains(Part); };
  return (Has("/usr/") && Has("/include/")) || Has("/include/c++/") ||
         Has("/rustc/") || Has("/rustlib/");
}

DebugLoc perfectswitch::getUsersPlace(const Instruction &I) {
  const DILocation *Place = I.getDebugLoc();
  while (Place && Place->getInlinedAt() &&
         (!Place->getLine() || isInSystemHeader(*Place)))
    Place = Place->getInlinedAt();
  return Place;
}

DebugLoc perfectswitch::getUsersPlace(const Instruction &Root,
                                      ArrayRef<BasicBlock *> Blocks) {
  auto GetDepth = [](const DILocation *Place) {
    unsigned Depth = Place && Place->getLine() ? 0 : UINT16_MAX;
    for (; Place; Place = Place->getInlinedAt())
      ++Depth;
    return Depth;
  };
  DebugLoc Best;
  auto Consider = [&](const Instruction &I) {
    if (DebugLoc Place = getUsersPlace(I); GetDepth(Place) < GetDepth(Best))
      Best = Place;
  };
  if (is_contained(Blocks, Root.getParent()) || Blocks.empty())
    Consider(Root);
  for (const BasicBlock *BB : Blocks)
    if (BB->getParent() == Root.getFunction() &&
        BB->getTerminator()->getNumSuccessors() > 1)
      Consider(*BB->getTerminator());
  return Best ? Best : getUsersPlace(Root);
}

std::string perfectswitch::getSourceName(const GlobalVariable &Table) {
  StringRef Name = Table.getName().split(".llvm.").first;
  if (!Name.consume_front("__const.") && Table.hasPrivateLinkage())
    return {};
  // Clang puts a function's name before that of its static variable, and a
  // number after a name that is taken.
  if (auto [Stem, Suffix] = Name.rsplit('.');
      !Suffix.empty() && isDigit(Suffix[0]))
    Name = Stem;
  return demangle(Name.substr(Name.rfind('.') + 1));
}
