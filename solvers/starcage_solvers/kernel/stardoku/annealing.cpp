// Stars that wander over a board while the rules tighten. See stardoku/annealing.py.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

#include "common/require.hpp"

namespace nb = nanobind;

namespace {

// For each unit, two numbers: one for while it lacks stars, and one for when it has too many.
using BySide = std::vector<double>;

template <int layers>  // Each cell is in so many units: a row, a column and one or two regions.
class Chain {
public:
    using Units = std::array<uint16_t, layers>;

private:
    static constexpr int closed = 16;

    // Places are numbered on a board with a closed rim.
    const int columns, width;
    const std::array<int, 8> directions;
    std::vector<Units> units_at;
    std::vector<uint8_t> cover;  // The stars beside a place, plus `closed` if it is.
    std::vector<int> stars, star_at;
    std::vector<int> surplus;  // For each unit.

    BySide costs, dearer, cheaper;  // Of a star, and the odds of one less and one more.
    uint64_t random_state;
    double log_weight = 0;
    std::vector<int> chosen;

public:
    BySide misses;                  // In the last `move`, the mean of stars lacking or too many.
    double log_visits = -INFINITY;  // The sum of the weights at which a solution was seen.

    // A cell that can't get a star has no units. The board starts empty.
    Chain(int columns, const std::vector<std::optional<Units>>& cells,
          const std::vector<int>& needs, const BySide& costs, uint64_t seed)
        : columns(columns),
          width(columns + 3),
          directions{-width - 1, -width, 1 - width, -1, 1, width - 1, width, width + 1},
          costs(costs),
          random_state(seed) {
        require(columns >= 1 && columns <= 64 && cells.size() % columns == 0 &&
                    costs.size() == 2 * needs.size(),
                "the lengths don't fit the size");
        units_at.resize(width * (cells.size() / columns + 2));
        cover.assign(units_at.size(), closed), star_at.assign(units_at.size(), -1);
        for (int cell = 0; cell < int(cells.size()); ++cell) {
            if (!cells[cell]) continue;
            const int place = (cell / columns + 1) * width + cell % columns + 1;
            units_at[place] = *cells[cell], cover[place] = 0;
            for (const size_t unit : units_at[place])
                require(unit < needs.size(), "there is no such unit");
        }
        for (const int need : needs) {
            require(need >= 0 && need <= 100, "a unit needs too many stars");
            surplus.push_back(-need);
        }
        log_weight = -energy(costs);
    }

    // Changes the costs evenly to `goal`. Each round tries to shift every star `shifts` times, and
    // then to add or remove one at every place.
    void move(const BySide& goal, int rounds, int shifts, bool watch) {
        require(goal.size() == costs.size() && rounds > 0, "the costs or rounds are out of range");
        BySide step, factor, divisor;
        dearer.clear(), cheaper.clear();
        for (size_t i = 0; i < costs.size(); ++i) {
            step.push_back((goal[i] - costs[i]) / rounds);
            factor.push_back(std::exp(step[i])), divisor.push_back(1 / factor[i]);
            dearer.push_back(std::exp(costs[i])), cheaper.push_back(1 / dearer[i]);
        }
        misses.assign(costs.size(), 0);
        for (int round = 0; round < rounds; ++round) {
            log_weight -= energy(step);
            for (size_t i = 0; i < costs.size(); ++i)
                dearer[i] *= factor[i], cheaper[i] *= divisor[i];
            for (int shift = 0; shift < shifts; ++shift) try_shifts();
            try_flips();
            if (count_misses(1.0 / rounds) == 0 && watch) visit();
        }
        costs = goal;
    }

    // The cells of a solution that was seen, drawn in proportion to its weight.
    std::vector<int> solution() const {
        std::vector<int> cells;
        for (const int place : chosen)
            cells.push_back((place / width - 1) * columns + place % width - 1);
        return cells;
    }

private:
    uint64_t random() {
        uint64_t bits = random_state += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }
    double chance() { return double(int64_t(random() >> 11)) * 0x1p-53; }

    double energy(const BySide& prices) const {
        double sum = 0;
        for (size_t unit = 0; unit < surplus.size(); ++unit)
            sum += prices[2 * unit + (surplus[unit] > 0)] * surplus[unit];
        return sum;
    }
    double odds_of_more(int unit) const { return cheaper[2 * unit + (surplus[unit] >= 0)]; }
    double odds_of_less(int unit) const { return dearer[2 * unit + (surplus[unit] > 0)]; }

    int count_misses(double share) {
        int all = 0;
        for (size_t unit = 0; unit < surplus.size(); ++unit) {
            all += std::abs(surplus[unit]);
            misses[2 * unit + (surplus[unit] > 0)] += share * std::abs(surplus[unit]);
        }
        return all;
    }

    void visit() {
        const double larger = std::max(log_visits, log_weight);
        log_visits = larger + std::log1p(std::exp(-std::abs(log_visits - log_weight)));
        if (chance() < std::exp(log_weight - log_visits)) chosen = stars;
    }

    // Adds a star, or takes it away. Its three lines of cover are changed a word at a time.
    void change(int place, int by) {
        for (const int unit : units_at[place]) surplus[unit] += by;
        static constexpr uint8_t halo[3][4] = {{1, 1, 1, 0}, {1, 0, 1, 0}, {1, 1, 1, 0}};
        for (int line = 0; line < 3; ++line) {
            uint8_t* first = &cover[place + (line - 1) * width - 1];
            uint32_t ones, counts;
            std::memcpy(&ones, halo[line], 4), std::memcpy(&counts, first, 4);
            counts += uint32_t(by) * ones;
            std::memcpy(first, &counts, 4);
        }
    }

    void try_shifts() {
        uint64_t dice = 0;
        for (int star = 0, count = int(stars.size()); star < count; ++star, dice >>= 3) {
            if (star % 16 == 0) dice = random();
            const int from = stars[star], to = from + directions[dice & 7];
            if (cover[to] == 1) try_shift(star, from, to);
        }
    }

    void try_shift(int star, int from, int to) {
        double odds = 1;
        for (int i = 0; i < layers; ++i) {
            const int left = units_at[from][i], entered = units_at[to][i];
            const double factors[] = {1, odds_of_less(left) * odds_of_more(entered)};
            odds *= factors[left != entered];
        }
        if (chance() >= odds) return;
        change(from, -1), change(to, 1);
        star_at[from] = -1, star_at[stars[star] = to] = star;
    }

    // Only a place that nothing covers can get a star or lose one.
    void try_flips() {
        const uint8_t *first = cover.data(), *end = first + cover.size();
        for (const uint8_t* next = first;
             (next = static_cast<const uint8_t*>(std::memchr(next, 0, end - next))); ++next)
            try_flip(int(next - first));
    }

    void try_flip(int place) {
        const int star = star_at[place];
        double odds = 1;
        for (const int unit : units_at[place])
            odds *= star < 0 ? odds_of_more(unit) : odds_of_less(unit);
        if (chance() >= odds) return;
        change(place, star < 0 ? 1 : -1);
        if (star < 0) {
            // The order of the stars must tell nothing about the past, or shifts would be biased.
            stars.push_back(place);
            swap_with_last(int(chance() * double(stars.size())));
        } else {
            swap_with_last(star);
            stars.pop_back(), star_at[place] = -1;
        }
    }

    void swap_with_last(int star) {
        std::swap(stars[star], stars.back());
        star_at[stars[star]] = star, star_at[stars.back()] = int(stars.size()) - 1;
    }
};

template <int layers>
void bind_chain(nb::module_& module, const char* name) {
    using Self = Chain<layers>;
    nb::class_<Self>(module, name)
        .def(nb::init<int, const std::vector<std::optional<typename Self::Units>>&,
                      const std::vector<int>&, const BySide&, uint64_t>())
        .def("move", &Self::move, nb::call_guard<nb::gil_scoped_release>())
        .def_ro("misses", &Self::misses)
        .def_ro("log_visits", &Self::log_visits)
        .def_prop_ro("solution", &Self::solution);
}

}  // namespace

NB_MODULE(annealing, module) {
    nb::set_leak_warnings(false);
    bind_chain<3>(module, "Chain");
    bind_chain<4>(module, "TwoSetChain");
}
