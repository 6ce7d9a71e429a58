//===- Generator.h - From keys to a header ----------------------*- C++ -*-===//

#ifndef PERFECTHASH_TOOLS_GENERATOR_H
#define PERFECTHASH_TOOLS_GENERATOR_H

#include "KeyFile.h"
#include "PerfectHash/CSource.h"
#include "PerfectHash/Search.h"

namespace perfecthash {

struct GeneratorOptions {
  /// Of the function in the header.
  std::string Name = "lookup";
  ReadOptions Read;
  SearchOptions Search;
  /// Figures in place of the header.
  bool Stats = false;
};

/// Why \p Name cannot name a function in C and C++; empty if it can.
std::string checkName(const std::string &Name);

/// Builds and verifies the function. The writer refers to both arguments.
Result<Writer> generate(const KeyFile &File, const GeneratorOptions &Options);

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_GENERATOR_H
