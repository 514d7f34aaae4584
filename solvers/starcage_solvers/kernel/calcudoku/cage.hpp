// What one cage knows: a table of its fillings once they are few, and bounds until then.
#pragma once

#include "calcudoku/goal.hpp"
#include "common/lanes.hpp"

// Up to a line's worth of cells. On the heap, these would take longer to make than a board to
// solve.
struct FewCells {
    using Item = std::conditional_t<MAX_SIZE <= 16, uint8_t, uint16_t>;
    std::array<Item, MAX_SIZE> items;
    int count;

    void add(int cell) { items[count++] = Item(cell); }
    const Item* begin() const { return items.data(); }
    const Item* end() const { return items.data() + count; }
};

// The cells that a cage has in one line.
struct Segment {
    int line;  // A row, or MAX_SIZE plus a column.
    int cage;
    int slot;  // Where the state holds the digits that it must have.
    FewCells cells;
};

// A set of digits for each cell (its candidates), and then for each segment.
using Slots = std::vector<Digits>;

// A filling: one digit for each of up to eight cells, then the digits of up to eight segments.
struct Row {
    static constexpr int CELLS = 8, BITS = 8 * sizeof(Digits), PER_WORD = 64 / BITS;
    static constexpr int WORDS = 2 * CELLS / PER_WORD;
    std::array<uint64_t, WORDS> words{};

    Digits operator[](int lane) const {
        return Digits(words[lane / PER_WORD] >> lane % PER_WORD * BITS);
    }
    void add(int lane, Digits digits) {
        words[lane / PER_WORD] |= uint64_t(digits) << lane % PER_WORD * BITS;
    }
};

struct Table {
    std::vector<Row> rows;  // Those that still fit come first.
    std::array<int, 16> slots;
    int cell_lanes = 0, lanes = 0;

    // Moves the rows that no longer fit past the first `count`, and says what the others have.
    int filter(int count, const Slots& state, Row& some, Row& all) {
        Row needed, watched;
        for (int lane = 0; lane < cell_lanes; ++lane) watched.add(lane, ~state[slots[lane]]);
        for (int lane = cell_lanes; lane < lanes; ++lane) {
            needed.add(lane, state[slots[lane]]);
            watched.add(lane, state[slots[lane]]);
        }
        return partition(rows.data(), count, needed, watched, some, all);
    }

private:
    // Whether a row fits is close to a coin toss, so there is no branch on it.
    WIDE_VECTORS static int partition(Row* rows, int count, const Row needed, const Row watched,
                                      Row& some, Row& all) {
        int kept = 0;
        for (int index = 0; index < count; ++index) {
            const Row row = rows[index];
            uint64_t misfit = 0;
            for (int w = 0; w < Row::WORDS; ++w)
                misfit |= (row.words[w] ^ needed.words[w]) & watched.words[w];
            rows[index] = rows[kept], rows[kept] = row;
            kept += !misfit;
        }
        Row any, every;
        every.words.fill(~uint64_t(0));
        for (int index = 0; index < kept; ++index)
            for (int w = 0; w < Row::WORDS; ++w)
                any.words[w] |= rows[index].words[w], every.words[w] &= rows[index].words[w];
        some = any, all = every;
        return kept;
    }
};

class Cage {
public:
    std::vector<int> cells;
    std::shared_ptr<const std::vector<Goal>> goals;
    std::vector<Segment> segments;
    Table table;

    // Whether listing the fillings takes few enough steps.
    bool is_small(const Slots& state) const {
        constexpr double EFFORT = 1000;
        int open = 0, widest = 1;
        double steps = 1;
        for (int cell : cells) {
            if (!several(state[cell])) continue;
            if (++open > Row::CELLS) return false;
            steps *= popcount(state[cell]);
            widest = std::max(widest, popcount(state[cell]));
        }
        // Products and differences leave far fewer choices than sums do.
        double rarity = 16 * widest;
        for (const Goal& goal : *goals) {
            if (goal.fold == Fold::nothing) return steps <= EFFORT;
            if (goal.fold == Fold::sum && goal.counts.empty()) rarity = widest;
        }
        return steps <= EFFORT * rarity;
    }

    // Lists the fillings of the open cells. One that meets two goals is listed twice, harmlessly.
    void tabulate(const Slots& state) {
        table.rows.clear();
        table.rows.reserve(16);
        table.cell_lanes = 0;
        Amount placed;
        for (int cell : cells) {
            if (several(state[cell])) table.slots[table.cell_lanes++] = cell;
            else placed.add(amount_of(lowest(state[cell])), 1);
        }
        table.lanes = table.cell_lanes;
        Lister lister{table, state, cells};
        Row start;
        for (const Segment& segment : segments) lister.watch(segment, start);
        for (const Goal& goal : *goals) {
            const int64_t left = goal.left_after(placed);
            lister.counts = &goal.counts;
            if (goal.fold == Fold::product) lister.list<Fold::product>(start, left);
            else if (goal.fold == Fold::sum) lister.list<Fold::sum>(start, left);
            else lister.list<Fold::nothing>(start, left);
        }
    }

    // For each cell, the candidates that the bounds of some goal allow.
    const Slots& within_bounds(const Slots& state) {
        for (size_t g = bounds.size(); g < goals->size(); ++g)
            bounds.push_back(bounds_of((*goals)[g], int(cells.size())));
        kept.resize(state.size()), trial.resize(state.size());
        for (int cell : cells) kept[cell] = 0;
        for (const Segment& segment : segments) trial[segment.slot] = state[segment.slot];
        for (const auto& of_goal : bounds) {
            for (int cell : cells) trial[cell] = state[cell];
            const auto holds = [&](const Bound& bound) {
                return tighten(bound, 0) && tighten(bound, 1);
            };
            if (std::all_of(of_goal.begin(), of_goal.end(), holds))
                for (int cell : cells) kept[cell] |= trial[cell];
        }
        return kept;
    }

private:
    std::vector<std::vector<Bound>> bounds;
    Slots kept, trial;

    struct Lister {
        Table& table;
        const Slots& state;
        const std::vector<int>& cells;
        const std::vector<Count>* counts = nullptr;
        // For each cell, a 1 in every lane that shows its digit.
        std::array<Row, Row::CELLS> ones{};
        std::array<int64_t, Row::CELLS> low{}, high{};  // What the cells after it can come to.
        std::array<std::array<int, 2>, Row::CELLS> shared{};  // Its segments' lanes, or 0.

        void watch(const Segment& segment, Row& start) {
            const auto open = [&](int cell) { return several(state[cell]); };
            if (std::count_if(segment.cells.begin(), segment.cells.end(), open) < 2) return;
            const int lane = table.lanes++;
            table.slots[lane] = segment.slot;
            for (int cell : segment.cells) {
                if (!open(cell)) start.add(lane, state[cell]);
                for (int i = 0; i < table.cell_lanes; ++i)
                    if (table.slots[i] == cell)
                        ones[i].add(lane, 1), shared[i][segment.line >= MAX_SIZE] = lane;
            }
        }

        template <Fold fold>
        void list(const Row& start, int64_t left) {
            int64_t least = fold == Fold::product, most = least;
            for (int i = table.cell_lanes - 1; i >= 0; --i) {
                ones[i].add(i, 1);
                low[i] = least, high[i] = most;
                const Digits digits = state[table.slots[i]];
                if (fold == Fold::product) least *= lowest(digits), most *= highest(digits);
                if (fold == Fold::sum) least += lowest(digits), most += highest(digits);
            }
            if (least <= left && left <= most) extend<fold>(0, start, left);
        }

        template <Fold fold>
        void extend(int i, const Row& row, int64_t left) {
            if (i == table.cell_lanes) {
                if (has_counts(row)) table.rows.push_back(row);
                return;
            }
            Digits digits = state[table.slots[i]];
            for (int lane : shared[i])
                if (lane) digits &= ~row[lane];
            if (fold != Fold::nothing && i + 1 == table.cell_lanes)
                digits &= left <= MAX_SIZE ? just(int(left)) : 0;
            for (; digits; digits &= digits - 1) {
                const int digit = lowest(digits);
                if (fold == Fold::product && left % digit) continue;
                const int64_t rest = fold == Fold::product ? left / digit
                                     : fold == Fold::sum   ? left - digit
                                                           : 0;
                if (rest < low[i]) break;
                if (rest > high[i]) continue;
                Row longer = row;
                for (int w = 0; w < Row::WORDS; ++w)
                    longer.words[w] |= ones[i].words[w] << (digit - 1);
                extend<fold>(i + 1, longer, rest);
            }
        }

        bool has_counts(const Row& row) const {
            for (const Count& count : *counts) {
                int found = 0, lane = 0;
                for (int cell : cells)
                    found +=
                        ((several(state[cell]) ? row[lane++] : state[cell]) & count.digits) != 0;
                if (found < count.least || found > count.most) return false;
            }
            return true;
        }
    };

    // Narrows `trial`, going by rows or by columns: the cells of a segment have different digits.
    bool tighten(const Bound& bound, int axis) {
        struct Lightest {
            // `last`: the heaviest digit that was free to choose.
            int by_cells = 0, by_digits = 0, last = 0;
            Digits must = 0;
        };
        std::array<Lightest, MAX_SIZE> lightest;
        int slack = bound.limit;
        for (const Segment& segment : segments) {
            if (segment.line / MAX_SIZE != axis) continue;
            Lightest& own = lightest[segment.line % MAX_SIZE];
            Digits can = 0;
            own.must = trial[segment.slot];
            for (int cell : segment.cells) {
                own.by_cells += bound.least(trial[cell]);
                can |= trial[cell];
                if (!several(trial[cell])) own.must |= trial[cell];
            }
            int free = segment.cells.count - popcount(own.must);
            for (int digit : bound.lightest_first) {
                if (own.must & just(digit)) own.by_digits += bound.weight[digit];
                else if (free > 0 && can & just(digit))
                    own.by_digits += own.last = bound.weight[digit], --free;
            }
            if (free) return false;
            slack -= std::max(own.by_cells, own.by_digits);
        }
        if (slack < 0) return false;
        for (const Segment& segment : segments) {
            if (segment.line / MAX_SIZE != axis) continue;
            const Lightest& own = lightest[segment.line % MAX_SIZE];
            const int room = slack + std::max(own.by_cells, own.by_digits);
            const Digits fitting = own.must | bound.up_to(own.last + room - own.by_digits);
            for (int cell : segment.cells)
                if (!(trial[cell] &=
                      fitting & bound.up_to(bound.least(trial[cell]) + room - own.by_cells)))
                    return false;
        }
        return true;
    }
};
