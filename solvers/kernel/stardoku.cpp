#include "bind.hpp"
#include "stardoku_search.hpp"

NB_MODULE(stardoku, module) {
    bind_search<StardokuSearch, int, int, const std::vector<int>&, int>(module, "Search");
}
