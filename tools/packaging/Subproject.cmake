# Gives a project that adds this one with FetchContent or add_subdirectory what
# find_package would give it.
include("${CMAKE_CURRENT_LIST_DIR}/PerfectHashHeader.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/PerfectSwitchEnable.cmake")

if(TARGET perfect-hash)
  add_executable(PerfectSwitch::perfect-hash ALIAS perfect-hash)
endif()

if(NOT TARGET PerfectSwitch)
  _perfect_switch_define("" "" "${PROJECT_SOURCE_DIR}/include")
  return()
endif()

# The plugin is not built yet, so its sources stand for it.
file(GLOB_RECURSE plugin_sources
  "${PROJECT_SOURCE_DIR}/include/*" "${PROJECT_SOURCE_DIR}/lib/*")
_perfect_switch_define("$<TARGET_FILE:PerfectSwitch>" ${LLVM_VERSION_MAJOR}
  "${PROJECT_SOURCE_DIR}/include" ${plugin_sources})

# Ninja starts compiling before the libraries it depends on are linked, but it
# does wait for a custom target.
add_custom_target(PerfectSwitchBuilt DEPENDS PerfectSwitch)
add_dependencies(PerfectSwitch::Enable PerfectSwitchBuilt)
