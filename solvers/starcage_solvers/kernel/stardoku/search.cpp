#include "common/bind.hpp"
#include "sat/portfolio.hpp"
#include "stardoku/encoding.hpp"
#include "stardoku/rows.hpp"
#include "stardoku/walls.hpp"

struct LearningSearch : Portfolio {
    LearningSearch(const Lines& rows, const Lines& columns, const std::vector<Regions>& regions,
                   const Givens& givens, const Rules& rules, const Strategy& strategy, int threads)
        : Portfolio(StardokuFormula({rows, columns}, regions, givens, rules, strategy), strategy,
                    threads) {}
};

NB_MODULE(search, module) {
    bind_search<LearningSearch, const Lines&, const Lines&, const std::vector<Regions>&,
                const Givens&, const Rules&, const Strategy::Given&, int>(module, "LearningSearch");
    bind_search<RowSearch, int, int, const Layout&, const Givens&>(module, "RowSearch");
    module.def("layout_within", layout_within);
}
