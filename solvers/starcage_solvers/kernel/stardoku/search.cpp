#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>

#include "common/bind.hpp"
#include "stardoku/portfolio.hpp"
#include "stardoku/rows.hpp"

NB_MODULE(search, module) {
    bind_search<LearningSearch, int, int, const Layout&, const Givens&, int, const Held&>(
        module, "LearningSearch");
    bind_search<RowSearch, int, int, const Layout&, const Givens&>(module, "RowSearch");
}
