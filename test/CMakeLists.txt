# Runs every test. The folders below add the programs it must build first.
add_custom_target(check
  COMMAND "${CMAKE_CTEST_COMMAND}" --output-on-failure
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
  USES_TERMINAL)

add_subdirectory(Unit)

# lit builds these itself. Listing them here lets clang-tidy see them.
add_library(lit-programs OBJECT EXCLUDE_FROM_ALL
  Install/Inputs/app/library.cpp Tool/Inputs/ReaderFuzzer.cpp)
target_link_libraries(lit-programs PRIVATE PerfectHashTool)

if(NOT LLVM_FOUND)
  return()
endif()

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_program(PERFECT_SWITCH_LIT NAMES lit lit.py NAMES_PER_DIR
  HINTS "${LLVM_TOOLS_BINARY_DIR}" "${LLVM_INSTALL_PREFIX}/build/utils/lit"
  DOC "LLVM's test runner")
if(NOT PERFECT_SWITCH_LIT)
  message(STATUS "lit was not found: only the unit tests will run")
  return()
endif()

set(host_bin "${LLVM_TOOLS_BINARY_DIR}")
if(PERFECT_SWITCH_SANITIZE)
  set(host_bin "${CMAKE_CURRENT_BINARY_DIR}/hosts")
  foreach(host IN ITEMS clang clang++ ld.lld opt)
    configure_file(sanitized-host.in "${host_bin}/${host}" @ONLY)
  endforeach()
else()
  add_subdirectory(Execution/Runner)
endif()

set(installs False)
if(PERFECT_SWITCH_INSTALL AND TARGET perfect-hash)
  set(installs True)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit
  COMMAND Python3::Interpreter "${PERFECT_SWITCH_LIT}" -sv
          "${CMAKE_CURRENT_BINARY_DIR}")
foreach(target IN ITEMS PerfectSwitch flag-files perfect-hash)
  if(TARGET ${target})
    add_dependencies(check ${target})
  endif()
endforeach()
