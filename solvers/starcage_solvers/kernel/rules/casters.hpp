// What nanobind needs to take `Rules` from Python.
#pragma once

#include <nanobind/stl/array.h>
