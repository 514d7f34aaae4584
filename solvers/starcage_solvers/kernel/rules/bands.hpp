// Sums that other rules imply, as by a Killer Sudoku player's "rule of 45".
//
// A *house* has every value once, so its total is known, and so is that of a *band* of houses.
// A *cage* is a plain sum with a known total. Where cages cover a band but for a few cells, or
// stick out by a few, those cells have a known total too.
#pragma once

#include <numeric>
#include <set>
#include <utility>

#include "common/steps.hpp"
#include "rules/sums.hpp"

class Bands {
public:
    std::vector<Sums> implied;

    // A band is a run of houses that share no cell, in the order given: rows 3 to 5, say.
    Bands(size_t cells, const std::vector<const Places*>& houses, const std::vector<Sums>& rules)
        : cage_of(cells, -1), is_in_band(cells) {
        for (const Sums& rule : rules) take_if_cage(rule);
        if (cages.empty()) return;
        const int64_t of_house = std::accumulate(weights->begin(), weights->end(), int64_t(0));
        for (size_t first = 0; first < houses.size(); first++) {
            std::fill(is_in_band.begin(), is_in_band.end(), false);
            inside.assign(cages.size(), 0), loose.clear();
            for (size_t last = first; last < houses.size() && extend(*houses[last]); last++)
                add_remainders(of_house * int64_t(last - first + 1));
        }
    }

private:
    static constexpr size_t most_cells = 3;  // Larger remainders cost more than they prune.
    enum Choice { whole_cages, all_cages, most_of_cage };

    const std::vector<int64_t>* weights = nullptr;
    std::vector<const Sums*> cages;
    std::vector<int> cage_of;
    std::vector<char> is_in_band;
    std::vector<size_t> inside;  // For each cage, its cells in the band.
    Places loose;                // The band's cells without a cage.
    Sums rest;
    std::set<Places> known;

    static int64_t total(const Sums& cage) { return std::get<1>(cage.goals[0][0]); }

    void take_if_cage(const Sums& rule) {
        if (rule.goals.size() != 1 || rule.goals[0].size() != 1) return;
        const auto& [own_weights, low, high] = rule.goals[0][0];
        if (low != high || (weights && own_weights != *weights)) return;
        for (size_t i = 0; i < rule.cells.size(); i++)
            if (rule.factors[i] != 1 || cage_of[rule.cells[i]] >= 0) return;
        for (int cell : rule.cells) cage_of[cell] = int(cages.size());
        cages.push_back(&rule), weights = &own_weights;
    }

    bool extend(const Places& house) {
        for (int cell : house) {
            if (std::exchange(is_in_band[cell], true)) return false;
            if (cage_of[cell] < 0) loose.push_back(cell);
            else inside[cage_of[cell]]++;
        }
        return true;
    }

    void add_remainders(int64_t of_band) {
        size_t innies = loose.size(), outies = loose.size(), fewest = loose.size();
        for (size_t cage = 0; cage < cages.size(); cage++) {
            const size_t in = inside[cage], out = cages[cage]->cells.size() - in;
            if (in && out) innies += in, outies += out, fewest += std::min(in, out);
        }
        if (innies <= most_cells) add_remainder(of_band, whole_cages);
        if (outies <= most_cells) add_remainder(of_band, all_cages);
        if (fewest <= most_cells && fewest < std::min(innies, outies))
            add_remainder(of_band, most_of_cage);
    }

    // Takes some cages away from the band. Their cells beyond it then have a minus sign.
    void add_remainder(int64_t left, Choice taken_away) {
        rest.cells = loose, rest.factors.assign(loose.size(), 1);
        for (size_t cage = 0; cage < cages.size(); cage++) {
            const size_t in = inside[cage], out = cages[cage]->cells.size() - in;
            if (!in) continue;
            const bool is_taken =
                !out || taken_away == all_cages || (taken_away == most_of_cage && in > out);
            if (is_taken) left -= total(*cages[cage]);
            if (out)
                for (int cell : cages[cage]->cells)
                    if (is_in_band[cell] != is_taken)
                        rest.cells.push_back(cell), rest.factors.push_back(is_taken ? -1 : 1);
        }
        if (rest.cells.empty() ? !left : !known.insert(rest.cells).second) return;
        if (taken_away == all_cages) {  // As a plain sum, it is likely to have a diagram already.
            for (int64_t& factor : rest.factors) factor = -factor;
            left = -left;
        }
        implied.push_back(rest), implied.back().goals = {{{*weights, left, left}}};
    }
};
