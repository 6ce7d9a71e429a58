//===- Method.h - The list of methods ---------------------------*- C++ -*-===//

#ifndef PERFECTHASH_METHOD_H
#define PERFECTHASH_METHOD_H

#include "PerfectHash/Methods/Bins.h"
#include "PerfectHash/Methods/Chm.h"
#include "PerfectHash/Methods/Jenkins.h"
#include "PerfectHash/Methods/JenkinsStable.h"
#include "PerfectHash/Methods/Packed.h"
#include "PerfectHash/Methods/Reversible.h"
#include "PerfectHash/Methods/Simple.h"
#include "PerfectHash/Methods/Trie.h"
#include <optional>
#include <string>
#include <string_view>

/// Each method's struct and name, in the order in which they are tried.
#define PERFECTHASH_METHODS(METHOD)                                            \
  METHOD(Reversible, "reversible")                                             \
  METHOD(Simple, "simple")                                                     \
  METHOD(Jenkins, "jenkins")                                                   \
  METHOD(JenkinsStable, "jenkins-stable")                                      \
  METHOD(Chm, "chm")                                                           \
  METHOD(Packed, "packed")                                                     \
  METHOD(Bins, "bins")                                                         \
  METHOD(Trie, "trie")

namespace perfecthash {

enum class Method : uint8_t {
#define METHOD(Type, Name) Type,
  PERFECTHASH_METHODS(METHOD)
#undef METHOD
};

inline constexpr Method AllMethods[] = {
#define METHOD(Type, Name) Method::Type,
    PERFECTHASH_METHODS(METHOD)
#undef METHOD
};

const char *getName(Method M);
std::optional<Method> parseMethod(std::string_view Name);
/// All the names, separated by commas.
std::string listMethods();

} // namespace perfecthash

#endif // PERFECTHASH_METHOD_H
