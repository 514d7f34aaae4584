// The Calcudoku generator's inner loop. calcudoku/two_steps.py gives the same answers.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "common/bits.hpp"

namespace nb = nanobind;

namespace {

constexpr int largest_board = 16, largest_cage = 4, largest_target = 16 * 16 * 16 * 16;
using Digits = uint32_t;  // Bit d stands for digit d.
using PerCell = std::array<Digits, largest_cage>;
using Clue = std::tuple<std::vector<int>, std::string, int>;  // Cells, operator and target.

class Cage {
    int size, length, target;
    char sign;
    std::array<int, largest_cage> cells{}, rows{}, columns{};
    PerCell read{}, way{};  // The candidates that are being read, and one way among them.
    PerCell used{};         // The digits of all the ways that were found.

    Digits only(int digit) const { return 1 <= digit && digit <= size ? Digits{1} << digit : 0; }

    // The digits for the last cell that meet the clue, given the others' sum or product.
    Digits closing(int total) const {
        if (sign == '+') return only(target - total);
        if (sign == '*') return target % total ? 0 : only(target / total);
        if (sign == '-') return only(total + target) | only(total - target);
        return only(total * target) | (total % target ? 0 : only(total / target));
    }

    Digits fitting(int index) const {
        Digits digits = read[index];
        for (int i = 0; i < index; ++i)
            if (rows[i] == rows[index] || columns[i] == columns[index]) digits &= ~way[i];
        return digits;
    }

    // Whether the cells before `index` start a way. Notes the later cells' digits in `used`.
    bool extend(int index, int total) {
        if (index == length - 1) {
            const Digits digits = fitting(index) & closing(total);
            used[index] |= digits;
            return digits != 0;
        }
        if (sign == '*' && target % total) return false;
        bool found = false;
        for (Digits left = fitting(index); left; left &= left - 1) {
            const int digit = lowest_bit(left);
            way[index] = Digits{1} << digit;
            if (extend(index + 1, sign == '*' ? total * digit : total + digit)) {
                used[index] |= way[index];
                found = true;
            }
        }
        return found;
    }

public:
    Cage(int size, const Clue& clue) : size(size), target(std::get<2>(clue)) {
        const auto& [members, name, _] = clue;
        const bool on_two = name == "-" || name == "/";
        if (on_two ? members.size() != 2 : name != "+" && name != "*")
            throw std::invalid_argument("an operator is + or *, or on two cells - or /");
        if (members.empty() || members.size() > largest_cage || target < 1 ||
            target > largest_target)
            throw std::invalid_argument("a cage has 1 to 4 cells, and a target that they can make");
        sign = name[0];
        length = int(members.size());
        for (int i = 0; i < length; ++i) {
            if (members[i] < 0 || members[i] >= size * size)
                throw std::invalid_argument("no such cell");
            cells[i] = members[i], rows[i] = members[i] / size, columns[i] = members[i] % size;
        }
    }

    void narrow(std::vector<Digits>& candidates) {
        PerCell now{};
        for (int i = 0; i < length; ++i) now[i] = candidates[cells[i]];
        if (now == used) return;
        read = now;
        used = {};
        extend(0, sign == '*');
        for (int i = 0; i < length; ++i) candidates[cells[i]] &= used[i];
    }
};

void place_singles(std::vector<Digits>& candidates, int size, int first, int step) {
    Digits once = 0, twice = 0, placed = 0;
    for (int i = 0; i < size; ++i) {
        const Digits digits = candidates[first + i * step];
        twice |= once & digits;
        once |= digits;
        if (!(digits & (digits - 1))) placed |= digits;
    }
    for (int i = 0; i < size; ++i) {
        Digits& digits = candidates[first + i * step];
        if (digits & (digits - 1)) digits &= digits & ~twice ? ~twice : ~placed;
    }
}

nb::bytes digits_left(int size, const std::vector<Clue>& clues) {
    if (size < 1 || size > largest_board) throw std::invalid_argument("a board has 1 to 16 rows");
    std::vector<Cage> cages;
    for (const Clue& clue : clues) cages.emplace_back(size, clue);
    std::vector<Digits> candidates(size * size, (Digits{2} << size) - 2), before;
    while (candidates != before) {
        before = candidates;
        for (Cage& cage : cages) cage.narrow(candidates);
        for (int line = 0; line < size; ++line) {
            place_singles(candidates, size, line * size, 1);
            place_singles(candidates, size, line, size);
        }
    }
    std::string counts;
    for (const Digits digits : candidates) counts += char(popcount(digits));
    return nb::bytes(counts.data(), counts.size());
}

}  // namespace

NB_MODULE(two_steps, module) { module.def("digits_left", digits_left); }
