//===- Offer.h - A way to do a lookup, as users hear of it ------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_OFFER_H
#define PERFECTSWITCH_PLAN_OFFER_H

#include "Plan/Price.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace perfectswitch {

struct Offer {
  std::string Method;
  llvm::StringRef Form;
  Price Cost;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_OFFER_H
