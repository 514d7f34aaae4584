#include "bind.hpp"

NB_MODULE(stardoku, module) {}
