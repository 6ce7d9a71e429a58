add_compile_options(-Rpass=perfect-switch -Werror)
add_link_options(-Rpass=perfect-switch -Werror)

add_library(settings INTERFACE)
target_link_libraries(settings INTERFACE PerfectSwitch::Enable)

add_executable(app ../main.c ../example.c)
target_link_libraries(app PRIVATE settings)

# Its switch is compiled without the plugin, so only the linker can rewrite it.
add_library(stock OBJECT ../example.c)
add_executable(late EXCLUDE_FROM_ALL ../main.c)
target_link_libraries(late PRIVATE stock PerfectSwitch::Enable)
