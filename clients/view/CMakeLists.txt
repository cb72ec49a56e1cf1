# It has no threaded tests, so that build is spared it.
if(TRACKROD_SANITIZE STREQUAL thread)
  return()
endif()

pkg_check_modules(graphics QUIET IMPORTED_TARGET epoxy cglm SDL2_ttf fontconfig libpng)
if(NOT graphics_FOUND)
  message(STATUS "Leaving out trackrod-view: it needs epoxy, cglm, SDL2_ttf, fontconfig and libpng")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
list(FILTER sources EXCLUDE REGEX "/main[.]c$")
add_library(view STATIC ${sources})
target_include_directories(view PUBLIC .)
target_link_libraries(view PUBLIC client types usage PkgConfig::graphics PkgConfig::sdl2 m)
target_compile_options(view PUBLIC ${strict})

# The assembler embeds the shaders, which link-time optimisation would not know of.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
set_source_files_properties(gl/programs.c PROPERTIES OBJECT_DEPENDS "${shaders}"
  COMPILE_DEFINITIONS SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
set_target_properties(view PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)

add_executable(trackrod-view main.c)
target_link_libraries(trackrod-view PRIVATE view)
trackrod_package(view)
trackrod_program(trackrod-view OPTIONAL)
