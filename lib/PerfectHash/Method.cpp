//===- Method.cpp - The list of methods -----------------------------------===//

#include "PerfectHash/Method.h"

using namespace perfecthash;

const char *perfecthash::getName(Method M) {
#define METHOD(Type, Name) Name,
  static const char *const Names[] = {PERFECTHASH_METHODS(METHOD)};
#undef METHOD
  return Names[static_cast<size_t>(M)];
}

std::optional<Method> perfecthash::parseMethod(std::string_view Name) {
  for (Method M : AllMethods)
    if (Name == getName(M))
      return M;
  return std::nullopt;
}

std::string perfecthash::listMethods() {
  std::string List;
  for (Method M : AllMethods)
    List.append(List.empty() ? "" : ", ").append(getName(M));
  return List;
}
