# Decides which links load the plugin: those in which clang does LTO and nobody
# asks for a linker other than lld, the only one that can load it.

# Gives the decision, as a generator expression on the target being linked.
# A library linked under a condition may or may not be in the link. Its choice of
# linker counts and its -flto does not, so a doubt leaves the user's link alone.
function(_perfect_switch_link_condition result)
  set(flags "$<GENEX_EVAL:$<TARGET_PROPERTY:_PERFECT_SWITCH_LINK_FLAGS>>")
  set(possible "$<GENEX_EVAL:$<TARGET_PROPERTY:_PERFECT_SWITCH_POSSIBLE_FLAGS>>")
  set(all "${flags}$<SEMICOLON>${possible}")
  set(linkers "$<FILTER:${all},INCLUDE,(-fuse-ld|--ld-path)=>")
  set(other_linkers "$<FILTER:${linkers},EXCLUDE,=[^ ]*lld[^ /]*( |$)>")
  string(CONCAT condition "$<AND:"
    "$<OR:$<LINK_LANG_AND_ID:C,Clang>,$<LINK_LANG_AND_ID:CXX,Clang>>,"
    "$<BOOL:$<FILTER:${flags},INCLUDE,-flto>>,"
    "$<NOT:$<BOOL:${other_linkers}>>>")
  set(${result} "${condition}" PARENT_SCOPE)
endfunction()

# Gathers what the decision reads, from everywhere that a link gets flags.
function(_perfect_switch_note_link_flags target directory)
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(NOT type MATCHES "^(EXE|SHARED|MODULE)(CUTABLE|_LIBRARY)$")
    return()
  endif()
  set(kind ${CMAKE_MATCH_1})

  get_property(flags TARGET ${target} PROPERTY LINK_OPTIONS)
  _perfect_switch_inherited_flags(inherited ${target} OFF)
  _perfect_switch_configured_flags(more ${target} "${directory}" ${kind} "")
  list(APPEND flags ${inherited} ${more})
  get_directory_property(configs DIRECTORY "${directory}"
    DEFINITION CMAKE_BUILD_TYPE)
  foreach(config IN LISTS configs CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "_${config}" suffix)
    _perfect_switch_configured_flags(more ${target} "${directory}" ${kind}
      ${suffix})
    list(APPEND flags "$<$<CONFIG:${config}>:${more}>")
  endforeach()

  get_property(linker TARGET ${target} PROPERTY LINKER_TYPE)
  if(linker)
    list(APPEND flags "$<$<BOOL:${linker}>:-fuse-ld=$<LOWER_CASE:${linker}>>")
  endif()

  _perfect_switch_inherited_flags(possible ${target} ON)
  set_target_properties(${target} PROPERTIES
    _PERFECT_SWITCH_LINK_FLAGS "${flags}"
    _PERFECT_SWITCH_POSSIBLE_FLAGS "${possible}")
endfunction()

function(_perfect_switch_pick_flags result text)
  string(REGEX MATCHALL "-flto|(-fuse-ld|--ld-path)=[^ ;,>]+" flags "${text}")
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# The flags from the variables and properties whose names end in `suffix`.
function(_perfect_switch_configured_flags result target directory kind suffix)
  get_property(text TARGET ${target} PROPERTY LINK_FLAGS${suffix})
  foreach(name IN ITEMS ${kind}_LINKER_FLAGS C_FLAGS CXX_FLAGS
                        C_COMPILER_ARG1 CXX_COMPILER_ARG1)
    get_directory_property(more DIRECTORY "${directory}"
      DEFINITION CMAKE_${name}${suffix})
    string(APPEND text " ${more}")
  endforeach()
  get_property(ipo TARGET ${target}
    PROPERTY INTERPROCEDURAL_OPTIMIZATION${suffix})
  if(ipo)
    string(APPEND text " -flto")
  endif()
  _perfect_switch_pick_flags(flags "${text}")
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# The flags that come to the target through any chain of links.
function(_perfect_switch_inherited_flags result target with_conditional)
  get_property(links TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(flags "")
  set(seen_PerfectSwitch::Enable ON)
  while(NOT "${links}" STREQUAL "")
    # These wrappers always hold in a link. Any other is a condition.
    string(REGEX REPLACE "[$]<(LINK_ONLY|BUILD(_LOCAL)?_INTERFACE):" "$<1:"
      links "${links}")
    while(links MATCHES "[$]<1:([^<>]*)>")
      string(REPLACE "${CMAKE_MATCH_0}" "${CMAKE_MATCH_1}" links "${links}")
    endwhile()
    if(with_conditional)
      string(REGEX REPLACE "[$]<[A-Z_0-9]*:?|>:?|," ";" links "${links}")
    else()
      string(GENEX_STRIP "${links}" links)
    endif()
    _perfect_switch_pick_flags(more "${links}")
    list(APPEND flags ${more})

    set(next "")
    foreach(library IN LISTS links)
      if(TARGET "${library}" AND NOT DEFINED "seen_${library}")
        set("seen_${library}" ON)
        get_property(more TARGET ${library} PROPERTY INTERFACE_LINK_OPTIONS)
        list(APPEND flags ${more})
        get_property(more TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
        list(APPEND next ${more})
      endif()
    endforeach()
    set(links "${next}")
  endwhile()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()
