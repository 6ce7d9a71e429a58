//===- Candidates.h - The plans worth pricing -------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_CANDIDATES_H
#define PERFECTSWITCH_PLAN_CANDIDATES_H

#include "Plan/Plan.h"
#include "Plan/SearchCache.h"
#include "Refusal.h"

namespace perfectswitch {

/// The circumstances of one lookup.
struct PlanContext {
  const TargetInfo &Target;
  Options Opts;
  Goal G;
  /// It is in an innermost loop, or may yet be inlined into one.
  bool MayBeVectorized;
  SearchCache &Searches;
};

/// Offers each plan for \p Model, priced on top of \p Start; \p Consider
/// answers whether slower ones are worth offering. Returns a reason if there is
/// none.
const Refusal *enumeratePlans(const SwitchModel &Model, const Price &Start,
                              const PlanContext &Context,
                              llvm::function_ref<bool(Plan)> Consider);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_CANDIDATES_H
