// The Calcudoku search for the largest boards.
constexpr int MAX_SIZE = 25;

#include "calcudoku/module.hpp"

NB_MODULE(wide, module) { bind_calcudoku(module); }
