// A stage of a count (see counting/stages.py), arranged to take all its moves at once.
#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "common/bits.hpp"
#include "common/require.hpp"
#include "counting/entry.hpp"

// source, target, effects, choices
using Field = std::tuple<size_t, size_t, std::vector<std::vector<int32_t>>, std::vector<uint16_t>>;

class Stage {
    struct Place {
        size_t word, shift;
        Word mask;
        Place(size_t offset, Word mask) : word(offset / 64), shift(offset % 64), mask(mask) {}
        size_t read(const Word* state) const { return size_t(state[word] >> shift & mask); }
    };
    struct Filter {
        Place source;
        std::vector<Word> allowed;  // For each value of the field, a set of moves.
    };
    struct Lookup {
        Place source, target;
        std::vector<std::vector<int32_t>> effects;
        std::vector<uint16_t> choices;
    };

    // Sets are filtered one, two or six at a time, so that they stay in registers.
    static constexpr size_t sets_for(size_t moves) {
        return moves <= 64 ? 1 : moves <= 128 ? 2 : (moves + 383) / 384 * 6;
    }

    // A *fleeting* field only decides which moves are allowed. States that agree on the others,
    // the *lasting* ones, form a *group*: a move takes them all to the same state.
    std::vector<Filter> lasting_filters, fleeting_filters;
    std::vector<Word> every_move;
    // Most fields are set or raised by a constant, so a move is `(state & kept) + added`.
    std::vector<Word> kept, added;
    std::vector<Lookup> lookups;  // The other fields.

public:
    static constexpr size_t most_moves = 4096, most_words = 512, most_states = 1 << 20;
    using MoveSet = std::array<Word, most_moves / 64 + 6>;
    const size_t moves, words, sets;  // A set of moves takes `sets` words.
    std::vector<Word> lasting;

    Stage(size_t moves, size_t words, const std::vector<Field>& fields)
        : moves(moves), words(words), sets(sets_for(moves)) {
        require(moves <= most_moves && words >= 1 && words <= most_words,
                "too many moves or words");
        every_move.resize(sets);
        for (size_t move = 0; move < moves; ++move) every_move[move / 64] |= Word(1) << move % 64;
        lasting = kept = std::vector<Word>(words, ~Word(0));
        added.assign(moves * words, 0);
        for (const Field& field : fields) include(field);
    }

    void moves_of_group(const Word* state, MoveSet& allowed) const {
        filter(lasting_filters, state, every_move.data(), allowed);
    }
    void moves_of_member(const Word* state, const MoveSet& of_group, MoveSet& allowed) const {
        filter(fleeting_filters, state, of_group.data(), allowed);
    }

    template <class Visit>
    void for_each(const MoveSet& allowed, Visit visit) const {
        for (size_t set = 0; set < sets; ++set)
            for (Word left = allowed[set]; left; left &= left - 1)
                visit(set * 64 + lowest_bit(left));
    }

    template <class S>
    void apply(S shape, size_t move, const Word* state, Word* next) const {
        for (size_t i = 0; i < shape.words; ++i)
            next[i] = (state[i] & kept[i]) + added[move * shape.words + i];
        for (const Lookup& field : lookups) {
            const Word after = field.effects[field.choices[move]][field.source.read(state)];
            next[field.target.word] += after << field.target.shift;
        }
    }

private:
    void filter(const std::vector<Filter>& filters, const Word* state, const Word* offered,
                MoveSet& allowed) const {
        const auto pass = [&](auto left, size_t first) {
            std::copy_n(offered + first, left.size(), left.data());
            for (const Filter& filter : filters) {
                const Word* passing = &filter.allowed[filter.source.read(state) * sets + first];
                for (size_t i = 0; i < left.size(); ++i) left[i] &= passing[i];
            }
            std::copy_n(left.data(), left.size(), &allowed[first]);
        };
        if (sets == 1) pass(std::array<Word, 1>(), 0);
        else if (sets == 2) pass(std::array<Word, 2>(), 0);
        else
            for (size_t first = 0; first < sets; first += 6) pass(std::array<Word, 6>(), first);
    }

    void include(const Field& field) {
        const auto& [from, to, effects, choices] = field;
        require(from / 64 < words && to / 64 < words, "a field lies outside the state");
        require(choices.size() == moves && !effects.empty(),
                "a field needs an effect for each move");
        const size_t states = effects[0].size();
        require(states >= 1 && states <= most_states, "a field has no states, or too many");
        for (const auto& effect : effects)
            require(effect.size() == states, "effects differ in length");
        for (const size_t choice : choices)
            require(choice < effects.size(), "there is no such effect");

        Word mask = 0;
        while (mask < states - 1) mask = 2 * mask + 1;
        const Place source(from, mask), target(to, 0);
        const bool is_fleeting = add_constants(target, field, 0);
        add_filter(is_fleeting ? fleeting_filters : lasting_filters, source, field);
        if (!is_fleeting && from == to && add_constants(target, field, 1)) return;
        kept[source.word] &= ~(mask << source.shift);
        if (is_fleeting) lasting[source.word] &= ~(mask << source.shift);
        else lookups.push_back({source, target, effects, choices});
    }

    void add_filter(std::vector<Filter>& filters, Place source, const Field& field) {
        const auto& [from, to, effects, choices] = field;
        std::vector<Word> allowed((source.mask + 1) * sets);
        for (size_t move = 0; move < moves; ++move)
            for (size_t state = 0; state < effects[0].size(); ++state)
                allowed[state * sets + move / 64] |= Word(effects[choices[move]][state] >= 0)
                                                     << move % 64;
        Filter filter{source, std::move(allowed)};
        if (filters.empty() || !absorb(filters.back(), filter))
            filters.push_back(std::move(filter));
    }

    // Fields that lie within eight bits share one look-up.
    bool absorb(Filter& low, const Filter& high) const {
        const size_t gap = high.source.shift - low.source.shift;
        if (low.source.word != high.source.word || gap > 8) return false;
        const Word mask = low.source.mask | high.source.mask << gap;
        if (mask > 255) return false;
        std::vector<Word> both;
        for (Word bits = 0; bits <= mask; ++bits)
            for (size_t set = 0; set < sets; ++set)
                both.push_back(low.allowed[(bits & low.source.mask) * sets + set] &
                               high.allowed[(bits >> gap & high.source.mask) * sets + set]);
        low.source.mask = mask;
        low.allowed = std::move(both);
        return true;
    }

    // Succeeds if every effect is `slope * state + constant`.
    bool add_constants(Place target, const Field& field, int64_t slope) {
        const auto& [from, to, effects, choices] = field;
        std::vector<int64_t> constants(effects.size());
        for (size_t i = 0; i < effects.size(); ++i) {
            bool known = false;
            for (size_t state = 0; state < effects[i].size(); ++state) {
                if (effects[i][state] < 0) continue;
                const int64_t constant = effects[i][state] - slope * int64_t(state);
                if (known && constant != constants[i]) return false;
                constants[i] = constant;
                known = true;
            }
        }
        for (size_t move = 0; move < moves; ++move)
            added[move * words + target.word] += Word(constants[choices[move]]) << target.shift;
        return true;
    }
};
