//===- Files.h - The command's input and output -----------------*- C++ -*-===//
//
// The path "-" stands for standard input or output.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_TOOLS_FILES_H
#define PERFECTHASH_TOOLS_FILES_H

#include "KeyFile.h"
#include "PerfectHash/CSource.h"
#include "Progress.h"

namespace perfecthash {

Result<KeyFile> readKeys(const std::string &Path, const ReadOptions &Options,
                         Progress &Meter);

/// A regular file is replaced whole, or else left as it was.
std::optional<Error> writeText(const std::string &Path, const Writer &Write);

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_FILES_H
