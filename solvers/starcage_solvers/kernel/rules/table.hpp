// The cells spell one of some rows. Sets of rows are bits, as in the compact-table algorithm.
#pragma once

#include <algorithm>

#include "common/bits.hpp"
#include "sat/propagator.hpp"

class Table : public Propagator {
public:
    // The rows hold ranks of values, and there is at least one.
    Table(std::vector<int> cells, int values, const std::vector<std::vector<int>>& rows)
        : Propagator(std::move(cells)),
          values(values),
          words((rows.size() + 63) / 64),
          rows_with(this->cells.size() * values * words),
          every_row(words) {
        for (size_t row = 0; row < rows.size(); row++) {
            const uint64_t bit = uint64_t(1) << row % 64;
            every_row[row / 64] |= bit;
            for (size_t cell = 0; cell < rows[row].size(); cell++)
                rows_with[place(cell, rows[row][cell]) + row / 64] |= bit;
        }
    }

    bool narrow(Domain* domains, Scratch& fitting) const override {
        find_fitting(domains, fitting);
        for (size_t cell = 0; cell < cells.size(); cell++) {
            for (Domain left = domains[cell]; left; left &= left - 1)
                if (!is_supported(fitting, cell, lowest_bit(left)))
                    domains[cell] ^= Domain(1) << lowest_bit(left);
            if (!domains[cell]) return false;
        }
        return true;
    }

    // Greedily: next comes the lost value that most of the remaining rows need.
    void explain(const Domain* failing, Domain* wide, Scratch& fitting) const override {
        for (find_fitting(wide, fitting);;) {
            int most = 0, best_cell = 0, best_value = 0;
            for (size_t cell = 0; cell < cells.size(); cell++)
                for (Domain lost = wide[cell] & ~failing[cell]; lost; lost &= lost - 1)
                    if (const int rows = shared(fitting, cell, lowest_bit(lost)); rows > most)
                        most = rows, best_cell = int(cell), best_value = lowest_bit(lost);
            if (!most) return;
            wide[best_cell] ^= Domain(1) << best_value;
            strike(fitting, best_cell, best_value);
        }
    }

private:
    const int values;
    const size_t words;
    std::vector<uint64_t> rows_with, every_row;

    size_t place(size_t cell, int value) const { return (cell * values + value) * words; }

    void find_fitting(const Domain* domains, Scratch& fitting) const {
        fitting.assign(every_row.begin(), every_row.end());
        const Domain all = ~Domain(0) >> (32 - values);
        for (size_t cell = 0; cell < cells.size(); cell++)
            for (Domain lost = all & ~domains[cell]; lost; lost &= lost - 1)
                strike(fitting, cell, lowest_bit(lost));
    }

    void strike(Scratch& fitting, size_t cell, int value) const {
        const uint64_t* const rows = &rows_with[place(cell, value)];
        for (size_t word = 0; word < words; word++) fitting[word] &= ~rows[word];
    }

    bool is_supported(const Scratch& fitting, size_t cell, int value) const {
        const uint64_t* const rows = &rows_with[place(cell, value)];
        for (size_t word = 0; word < words; word++)
            if (fitting[word] & rows[word]) return true;
        return false;
    }

    int shared(const Scratch& fitting, size_t cell, int value) const {
        const uint64_t* const rows = &rows_with[place(cell, value)];
        int count = 0;
        for (size_t word = 0; word < words; word++)
            if (const uint64_t both = fitting[word] & rows[word]) count += popcount(both);
        return count;
    }
};
