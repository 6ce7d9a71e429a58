# An initial cache that compiles PerfectSwitch just as the tree BUILD did, so
# that the compiler cache has every object. Without one, -O0 is the quickest.
set(names CMAKE_CXX_COMPILER_LAUNCHER CMAKE_CXX_FLAGS PERFECT_SWITCH_WERROR)
load_cache("${BUILD}" READ_WITH_PREFIX built_ ${names})
foreach(name IN LISTS names)
  set(${name} "${built_${name}}" CACHE STRING "")
endforeach()
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_FLAGS_RELEASE -DNDEBUG CACHE STRING "")
endif()
