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

/// How messages refer to the input at \p Path.
std::string nameOfInput(const std::string &Path);

Result<KeyFile> readKeys(const std::string &Path, KeyFileReader &Reader,
                         Progress &Meter);

/// An error if \p Output is the regular file that \p Input is, by any name.
std::optional<Error> checkApart(const std::string &Input,
                                const std::string &Output);

/// A regular file is replaced whole, or else left as it was. Links are kept,
/// and a descriptor such as /dev/stdout is written where it stands.
std::optional<Error> writeText(const std::string &Path, const Writer &Write);

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_FILES_H
