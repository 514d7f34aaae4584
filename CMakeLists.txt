cmake_minimum_required(VERSION 3.18...3.31)
project(starcage LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Each .cpp file is one module of starcage_solvers.kernel, with its types in a .pyi beside it.
set(kernel ${PROJECT_SOURCE_DIR}/solvers/starcage_solvers/kernel)
file(GLOB sources RELATIVE ${kernel} CONFIGURE_DEPENDS ${kernel}/*/*.cpp)
foreach(source IN LISTS sources)
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(name ${source} NAME_WE)
  set(target ${folder}_${name})
  nanobind_add_module(${target} NOMINSIZE ${kernel}/${source})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder})
  target_include_directories(${target} PRIVATE ${kernel})
  target_link_libraries(${target} PRIVATE Threads::Threads)
  install(TARGETS ${target} LIBRARY DESTINATION starcage_solvers/kernel/${folder})
endforeach()
