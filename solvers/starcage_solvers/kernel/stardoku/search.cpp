#include "common/bind.hpp"
#include "stardoku/portfolio.hpp"

NB_MODULE(search, module) {
    bind_search<StardokuSearch, int, int, const std::vector<int>&, int>(module, "Search");
}
