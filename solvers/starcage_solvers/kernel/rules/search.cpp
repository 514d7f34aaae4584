#include "common/bind.hpp"
#include "rules/rules.hpp"
#include "sat/portfolio.hpp"

struct RuleSearch : Portfolio {
    RuleSearch(int cells, int values, const Rules& rules, const Strategy& strategy, int threads)
        : Portfolio(formula_of(cells, values, rules, strategy), strategy, threads) {}
};

NB_MODULE(search, module) {
    bind_search<RuleSearch, int, int, const Rules&, const Strategy::Given&, int>(module,
                                                                                 "RuleSearch");
}
