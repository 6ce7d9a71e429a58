//===- Remarks.cpp - What the pass tells the user -------------------------===//

#include "Remarks.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace perfectswitch;
using ore::NV;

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
void Remarks::emit(
    StringRef Name, StringRef Verb,
    function_ref<void(DiagnosticInfoOptimizationBase &)> Explain) const {
  Emitter.emit([&] {
    DebugLoc Place = Subject.getDebugLoc();
    while (PointsAtCaller && Place && Place.getInlinedAt())
      Place = Place.getInlinedAt();
    Remark R(PassName, Name, Place, Subject.getParent());
    R << Verb << NV("Source", Noun) << " of " << NV("Cases", NumCases)
      << " cases";
    Explain(R);
    if (NumClusters)
      R << ore::setExtraArgs() << NV("Clusters", NumClusters);
    return R;
  });
}

void Remarks::rewritten(const Offer &Taken, const Price &Baseline) const {
  emit<OptimizationRemark>("Rewritten", "rewrote ", [&](auto &R) {
    describe(R << " with ", Taken, Baseline);
  });
}

void Remarks::refused(const Refusal &Why) const {
  emit<OptimizationRemarkMissed>(Why.Name, "left ", [&](auto &R) {
    R << " alone: " << NV("Reason", Why.Reason);
  });
}

void Remarks::declined(const Refusal &Why, const Offer &Best,
                       const Price &Baseline) const {
  emit<OptimizationRemarkMissed>(Why.Name, "left ", [&](auto &R) {
    describe(R << " alone: " << NV("Reason", Why.Reason) << "; the best was ",
             Best, Baseline);
  });
}

void Remarks::considered(const Offer &Candidate, const Price &Baseline) const {
  emit<OptimizationRemarkAnalysis>("Candidate", "candidate for ", [&](auto &R) {
    describe(R << ": ", Candidate, Baseline);
  });
}
