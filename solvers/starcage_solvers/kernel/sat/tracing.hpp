// A trail in terms of cells and their values, for a trace.
#pragma once

#include <set>

#include "common/steps.hpp"
#include "sat/trail.hpp"

inline const Formula::Area* area_of(const Formula& formula, Literal literal) {
    const size_t first = formula.variables - formula.areas.size();
    return variable(literal) < first ? nullptr : &formula.areas[variable(literal) - first];
}

inline void add_cells(const Formula& formula, Literal literal, std::set<int>& cells) {
    if (const Formula::Area* area = area_of(formula, literal)) {
        for (int row = 0; row < area->height; row++)
            for (int column = 0; column < area->width; column++)
                if (!area->gaps || !(area->gaps >> (2 * row + column) & 1))
                    cells.insert((area->row + row) * formula.width + area->column + column);
    } else if (variable(literal)) {
        cells.insert(int(variable(literal) - 1) / (formula.values == 2 ? 1 : formula.values));
    }
}

template <class Literals>
Places cells_of(const Formula& formula, const Literals& literals) {
    std::set<int> cells;
    for (Literal literal : literals) add_cells(formula, literal, cells);
    return {cells.begin(), cells.end()};
}

inline Fact fact_of(const Formula& formula, Literal literal) {
    const Places cells = cells_of(formula, Span<Literal>{&literal, &literal + 1});
    const bool is_true = !(literal & 1);
    const Formula::Area* const area = area_of(formula, literal);
    if (formula.values != 2)
        return {cells, {int(variable(literal) - 1) % formula.values}, is_true, 0};
    if (!area) return {cells, {is_true}, true, 0};
    if (area->least > 1) return {cells, {}, is_true, area->least};
    return {cells, std::vector<int>(cells.size()), !is_true, 0};  // With a star, not all are empty.
}

inline Masks candidates_of(const Trail& trail) {
    Masks masks(trail.formula.cells);
    for (size_t cell = 0; cell < masks.size(); cell++)
        for (int value = 0; value < trail.formula.values; value++)
            if (trail.values[trail.formula.literal(cell, value)] != Trail::no)
                masks[cell] |= 1u << value;
    return masks;
}

inline Failure failure_of(const Trail& trail) {
    const Formula& formula = trail.formula;
    const auto [_, cause, number] = trail.objector;
    if (cause == Trail::by_cap)
        return {formula.cap_reasons[number / 2], cells_of(formula, formula.members(number)), {}};
    if (cause == Trail::by_rule)
        return {formula.propagator_reasons[number], formula.propagators[number]->cells, {}};
    std::vector<Fact> facts;
    for (Literal literal : trail.conflict)
        if (literal != always) facts.push_back(fact_of(formula, literal));
    return {cause == Trail::by_clause ? "learned" : "clash", cells_of(formula, trail.conflict),
            facts};
}
