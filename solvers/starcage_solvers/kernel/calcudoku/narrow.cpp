// The Calcudoku search for boards whose sets of digits fit 16 bits, which halves its tables.
constexpr int MAX_SIZE = 16;

#include "calcudoku/module.hpp"

NB_MODULE(narrow, module) { bind_calcudoku(module); }
