add_executable(switch-diff
  Checks.cpp
  Compiler.cpp
  Faults.cpp
  Probes.cpp
  Runtime.cpp
  switch-diff.cpp)
target_include_directories(switch-diff SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(switch-diff PRIVATE LLVM)
# The time goes to LLVM and to the generated code, so build quickly.
target_compile_options(switch-diff PRIVATE -O1 -fno-rtti)
set_target_properties(switch-diff PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(check switch-diff)
