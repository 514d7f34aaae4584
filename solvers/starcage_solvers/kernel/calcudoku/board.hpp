// A Calcudoku's candidates, and the rules that narrow them.
#pragma once

#include "calcudoku/cage.hpp"

// All that changes during the search. A copy is kept at each branch.
struct State {
    static constexpr int NO_TABLE = -1;
    Slots slots;
    std::vector<int> rows;  // For each cage, how much of its table still fits.
};

// How often each rule has failed, plus one.
struct FailureCounts {
    std::array<uint64_t, 2 * MAX_SIZE> lines;
    std::vector<uint64_t> cages;
};

class Board {
public:
    const int size;
    const bool two_steps;
    bool claims = !two_steps;  // Whether cages and lines tell each other of the digits they need.
    State state;
    std::vector<Cage> cages;                 // The puzzle's own, and then the implied ones.
    std::vector<std::vector<int>> cages_of;  // For each cell.
    FailureCounts failure_counts;
    int failed = 0;  // The rule that failed last: a cage's number, or the complement of a line's.
    uint64_t narrowings = 0;

    // With `two_steps`, every cage has a table, and no cage claims a digit in a line.
    Board(int size, std::vector<std::vector<int>> cells, const std::vector<Goals>& goals,
          bool two_steps = false)
        : size(size), two_steps(two_steps) {
        if (size < 1 || size > MAX_SIZE || cells.size() != goals.size())
            throw std::invalid_argument("the size is out of range, or a cage has no goals");
        std::vector<char> caged(size * size);
        for (const auto& cage : cells) {
            if (cage.empty() || (two_steps && cage.size() > 4))
                throw std::invalid_argument("a cage has no cells, or too many for the two steps");
            for (int cell : cage)
                if (size_t(cell) >= caged.size() || caged[cell]++)
                    throw std::invalid_argument("a cell is off the board, or in two cages");
        }
        if (std::count(caged.begin(), caged.end(), 0))
            throw std::invalid_argument("a cell has no cage");
        state.slots.assign(caged.size(), all());
        cages_of.resize(caged.size());
        failure_counts.lines.fill(1);
        for (int i = 0; i < size; ++i) lines[i].reserve(size), lines[MAX_SIZE + i].reserve(size);
        cages.reserve(cells.size());
        for (size_t cage = 0; cage < cells.size(); ++cage) {
            add_cage(std::move(cells[cage]), goals[cage]);
            for (const Segment& segment : cages.back().segments)
                lines[segment.line].push_back(segment);
        }
    }

    int row_of(int cell) const { return cell / size; }
    int column_of(int cell) const { return MAX_SIZE + cell % size; }

    void add_cage(std::vector<int> cells, const Goals& goals) {
        const int number = int(cages.size());
        Cage& cage = cages.emplace_back();
        cage.segments.reserve(cells.size() + 1);
        for (int cell : cells) {
            cages_of[cell].push_back(number);
            for (int line : {row_of(cell), column_of(cell)}) {
                auto segment = std::find_if(cage.segments.begin(), cage.segments.end(),
                                            [&](auto& s) { return s.line == line; });
                if (segment == cage.segments.end()) {
                    segment =
                        cage.segments.insert(segment, {line, number, int(state.slots.size()), {}});
                    state.slots.push_back(0);
                }
                segment->cells.add(cell);
            }
        }
        cage.cells = std::move(cells);
        cage.goals = goals.list;
        state.rows.push_back(State::NO_TABLE);
        failure_counts.cages.push_back(1);
        waiting.push_back(false);
        wake(number);
    }

    // Leaves the cell only these digits, and says whether it still has any.
    bool narrow(int cell, Digits digits) {
        Digits& candidates = state.slots[cell];
        if (!(candidates & ~digits)) return true;
        if (!(candidates & digits)) return false;
        candidates &= digits, ++narrowings;
        waiting_lines |= bit(row_of(cell)) | bit(column_of(cell));
        for (int cage : cages_of[cell]) wake(cage);
        return true;
    }

    // Applies the rules, cheapest first, until nothing changes or one of them fails.
    bool propagate() {
        while (!settled()) {
            if (waiting_lines && cheap.empty()) {
                if (check_lines()) continue;
            } else {
                const int cage = (cheap.empty() ? costly : cheap).pop();
                if (check_cage(cage)) continue;
                ++failure_counts.cages[failed = cage];
                waiting[cage] = false;
            }
            return false;
        }
        return true;
    }

    // Reads each cage that waits, and then places singles until there are none. At a glance, a
    // cage only tells which digits it can hold, and not where. Says whether a digit went.
    bool take_round(bool at_a_glance) {
        const Slots before = state.slots;
        glancing = at_a_glance;
        for (size_t cage = 0; cage < cages.size(); ++cage)
            if (waiting[cage] || !glancing) check_cage(int(cage));
        while (waiting_lines && check_lines()) {
        }
        return state.slots != before;
    }

    bool settled() const { return !waiting_lines && cheap.empty() && costly.empty(); }

    void restore(const State& earlier) {
        state = earlier;
        waiting_lines = 0;
        for (Queue* queue : {&cheap, &costly})
            while (!queue->empty()) waiting[queue->pop()] = false;
    }

private:
    struct Queue {
        std::vector<int> items;
        size_t head = 0;

        bool empty() const { return items.empty(); }
        int pop() {
            const int item = items[head++];
            if (head == items.size()) items.clear(), head = 0;
            return item;
        }
    };

    std::array<std::vector<Segment>, 2 * MAX_SIZE> lines;
    uint64_t waiting_lines = 0;
    bool glancing = false;
    Queue cheap, costly;
    std::vector<char> waiting;

    static uint64_t bit(int line) { return uint64_t(1) << line; }
    Digits all() const { return Digits((1u << size) - 1); }

    void wake(int cage) {
        if (waiting[cage]) return;
        waiting[cage] = true;
        const bool is_cheap = state.rows[cage] != State::NO_TABLE || cages[cage].cells.size() <= 3;
        (is_cheap ? cheap : costly).items.push_back(cage);
    }

    // One pass over the lines that wait, so that the cages hear of many changes at once.
    bool check_lines() {
        for (uint64_t pass = waiting_lines; pass; pass &= pass - 1) {
            const int line = lowest_bit(pass);
            waiting_lines &= ~bit(line);
            if (check_line(line)) continue;
            ++failure_counts.lines[line], failed = ~line;
            return false;
        }
        return true;
    }

    // Each digit goes in one segment, and in one cell.
    bool check_line(int line) {
        Slots& slots = state.slots;
        std::array<Digits, MAX_SIZE> can, must;
        Digits placed = 0, claimed = 0, seen = 0, in_two_cells = 0, in_two_segments = 0;
        const auto& segments = lines[line];
        for (size_t s = 0; s < segments.size(); ++s) {
            const Digits before = seen;
            can[s] = 0, must[s] = slots[segments[s].slot];
            for (int cell : segments[s].cells) {
                const Digits digits = slots[cell];
                in_two_cells |= seen & digits;
                seen |= digits, can[s] |= digits;
                if (several(digits)) continue;
                if (placed & digits) return false;
                placed |= digits, must[s] |= digits;
            }
            if (claimed & must[s]) return false;
            claimed |= must[s];
            in_two_segments |= before & can[s];
        }
        if (seen != all()) return false;
        for (size_t s = 0; s < segments.size(); ++s) {
            if (!(can[s] & ~placed) && !several(can[s])) continue;
            const Segment& segment = segments[s];
            if (const Digits confined = can[s] & ~in_two_segments & ~must[s]; confined && claims) {
                slots[segment.slot] |= confined;
                wake(segment.cage);
            }
            const Digits allowed = ~(placed | (claimed & ~must[s]));
            for (int cell : segment.cells) {
                if (!several(slots[cell])) continue;
                const Digits only_here = slots[cell] & ~in_two_cells;
                if (several(only_here) || !narrow(cell, only_here ? only_here & allowed : allowed))
                    return false;
            }
        }
        return true;
    }

    // A cage leaves its cells what some filling has, and tells its lines what every filling has.
    bool check_cage(int number) {
        Cage& cage = cages[number];
        int& count = state.rows[number];
        if (count == State::NO_TABLE) {
            if (!two_steps && !cage.is_small(state.slots)) {
                waiting[number] = false;  // Narrower bounds may narrow more, or allow a table.
                const Slots& kept = cage.within_bounds(state.slots);
                return std::all_of(cage.cells.begin(), cage.cells.end(),
                                   [&](int c) { return narrow(c, kept[c]); });
            }
            cage.tabulate(state.slots);
            count = int(cage.table.rows.size());
        }
        Table& table = cage.table;
        Row some, every;
        if (!(count = table.filter(count, state.slots, some, every))) return false;
        Digits anywhere = 0;
        if (glancing)
            for (int lane = 0; lane < table.cell_lanes; ++lane) anywhere |= some[lane];
        for (int lane = 0; lane < table.cell_lanes; ++lane)
            narrow(table.slots[lane], some[lane] | anywhere);
        for (int lane = table.cell_lanes; lane < table.lanes && claims; ++lane) {
            Digits& must = state.slots[table.slots[lane]];
            if (must == every[lane]) continue;
            must = every[lane];
            waiting_lines |= bit(cage.segments[table.slots[lane] - cage.segments[0].slot].line);
        }
        waiting[number] = false;
        return true;
    }
};
