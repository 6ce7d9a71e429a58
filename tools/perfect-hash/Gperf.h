//===- Gperf.h - Telling gperf's input from a list of keys ------*- C++ -*-===//

#ifndef PERFECTHASH_TOOLS_GPERF_H
#define PERFECTHASH_TOOLS_GPERF_H

#include "Headings.h"

namespace perfecthash {

/// A fault at the line `%%` if \p Start is the start of an input file of gperf.
std::optional<Fault> checkNotGperf(std::string_view Start);

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_GPERF_H
