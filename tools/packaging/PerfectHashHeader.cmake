# perfect_hash_header(<target> KEYS <file> NAME <function>
#                     [HEADER <file name>] [OPTIONS <argument>...])
#
# Runs perfect-hash at build time, and lets <target> include the result as
# "<function>.h", or under the name that HEADER gives.
function(perfect_hash_header target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "KEYS;NAME;HEADER" "OPTIONS")
  if(NOT arg_KEYS OR NOT arg_NAME OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: perfect_hash_header(<target> KEYS <file> "
      "NAME <function> [HEADER <file name>] [OPTIONS <argument>...])")
  endif()
  if(NOT TARGET PerfectSwitch::perfect-hash)
    message(FATAL_ERROR "perfect_hash_header needs the perfect-hash command, "
      "which was not built because CLI11 was not found.")
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "perfect_hash_header: there is no target '${target}'.")
  endif()
  get_property(aliased TARGET ${target} PROPERTY ALIASED_TARGET)
  if(aliased)
    set(target ${aliased})
  endif()
  if(NOT arg_HEADER)
    set(arg_HEADER "${arg_NAME}.h")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/perfect-hash/${target}")
  set(header "${folder}/${arg_HEADER}")
  cmake_path(GET header PARENT_PATH parent)
  cmake_path(ABSOLUTE_PATH arg_KEYS)
  add_custom_command(OUTPUT "${header}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${parent}"
    COMMAND PerfectSwitch::perfect-hash "${arg_KEYS}" --name "${arg_NAME}"
            -o "${header}" ${arg_OPTIONS}
    DEPENDS "${arg_KEYS}" PerfectSwitch::perfect-hash
    VERBATIM)

  # A command serves only the targets of its own directory, so it gets one.
  string(SHA1 id "${header}")
  string(SUBSTRING ${id} 0 8 id)
  add_custom_target(${target}-perfect-hash-${id} DEPENDS "${header}")
  add_dependencies(${target} ${target}-perfect-hash-${id})

  get_property(type TARGET ${target} PROPERTY TYPE)
  set(scope PRIVATE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    set(scope INTERFACE)
  endif()
  target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${folder}>")
endfunction()
