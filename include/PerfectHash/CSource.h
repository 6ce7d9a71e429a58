//===- CSource.h - Programs as C text ---------------------------*- C++ -*-===//
//
// The text is C99 and C++11 at once, and needs only <stdint.h>.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_CSOURCE_H
#define PERFECTHASH_CSOURCE_H

#include "PerfectHash/Program.h"
#include <functional>
#include <string>
#include <string_view>

namespace perfecthash {

/// Takes text piece by piece, so that a large table is never held as text.
using TextSink = std::function<void(std::string_view)>;
using Writer = std::function<void(const TextSink &)>;

/// All that \p Write sends to its sink.
std::string collect(const Writer &Write);

/// The body of a function that computes \p Results, short of its return: the
/// tables as local constants, then a variable for each live step. \p Inputs
/// are the C expressions for the inputs. A program that reads a string expects
/// it in `const char *s`.
std::string toCStatements(const Program &P,
                          const std::vector<Program::Value> &Results,
                          const std::vector<std::string> &Inputs);
void writeCStatements(const Program &P,
                      const std::vector<Program::Value> &Results,
                      const std::vector<std::string> &Inputs,
                      const TextSink &Sink);

/// The variable or literal that holds \p V after those statements. Its type is
/// uint32_t, or uint64_t if \p V is wider.
std::string toCExpression(const Program &P, Program::Value V);

/// The local definition of the array \p Name with the entries of \p T.
std::string toCArray(const Table &T, const std::string &Name);
void writeCArray(const Table &T, const std::string &Name, const TextSink &Sink);

/// Statements that define \p Variable as the little-endian word of \p Width
/// bits at \p Address, a `const uint8_t *`.
std::string toCWordLoad(const std::string &Variable, const std::string &Address,
                        unsigned Width);

/// A literal for any \p Bytes. It is printable ASCII with no trigraph, and may
/// stand in a comment.
std::string toCString(std::string_view Bytes);

/// The head, up to the opening brace, of a function defined in a header.
std::string toCFunctionHead(const std::string &Signature);

} // namespace perfecthash

#endif // PERFECTHASH_CSOURCE_H
