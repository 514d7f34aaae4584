#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>

#include "common/bind.hpp"
#include "stardoku/portfolio.hpp"

NB_MODULE(search, module) {
    bind_search<StardokuSearch, int, int, const std::vector<int>&, const Givens&, int, const Held&>(
        module, "Search");
}
