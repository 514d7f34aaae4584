cmake_minimum_required(VERSION 3.18...3.31)
project(starcage LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Each .cpp file is one module of starcage.solvers.kernel, with its types in a .pyi beside it.
file(GLOB sources CONFIGURE_DEPENDS solvers/kernel/*.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  nanobind_add_module(${name} NOMINSIZE ${source})
  target_link_libraries(${name} PRIVATE Threads::Threads)
  install(TARGETS ${name} LIBRARY DESTINATION starcage/solvers/kernel)
endforeach()
