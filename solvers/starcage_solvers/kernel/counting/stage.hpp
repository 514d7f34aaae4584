// A stage of a count (see counting/stages.py), arranged to take all its moves at once.
#pragma once

#include <array>
#include <type_traits>
#include <vector>

#include "common/bits.hpp"
#include "common/require.hpp"
#include "counting/entry.hpp"

struct Field {
    size_t source, target;
    std::vector<std::vector<int32_t>> effects;
    std::vector<std::vector<Word>> moves;    // For each effect, a set.
    std::vector<std::vector<Word>> allowed;  // For each state.
};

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

    // A *fleeting* field only decides which moves are allowed. States that agree on the others,
    // the *lasting* ones, form a *group*: a move takes them all to the same state.
    std::vector<Filter> lasting_filters, fleeting_filters;
    std::vector<Word> lasting, every_move;
    // Most fields are set or raised by a constant, so a move is `(state & kept) + added`.
    std::vector<Word> kept, added;
    std::vector<Lookup> lookups;  // The other fields.

public:
    static constexpr size_t most_moves = 4096, most_words = 512, most_states = 1 << 20;
    using MoveSet = std::array<Word, most_moves / 64 + 6>;
    const size_t moves, words, sets;  // A set of moves takes `sets` words.

    // Sets are filtered one, two or six words at a time, so that they stay in registers.
    static constexpr size_t sets_for(size_t moves) {
        return moves <= 64 ? 1 : moves <= 128 ? 2 : (moves + 383) / 384 * 6;
    }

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

    // The commonest lengths of a set are compiled apart.
    template <class Work>
    void with_sets(Work work) const {
        if (sets == 1) work(std::integral_constant<size_t, 1>());
        else if (sets == 2) work(std::integral_constant<size_t, 2>());
        else if (sets == 6) work(std::integral_constant<size_t, 6>());
        else work(sets);
    }

    template <class Sets>
    void moves_of_group(Sets sets, const Word* state, Word* allowed) const {
        filter(sets, lasting_filters, state, every_move.data(), allowed);
    }
    template <class Sets>
    void moves_of_member(Sets sets, const Word* state, const Word* of_group, Word* allowed) const {
        filter(sets, fleeting_filters, state, of_group, allowed);
    }

    template <class S>
    bool same_group(S shape, const Word* one, const Word* other) const {
        Word difference = 0;
        for (size_t i = 0; i < shape.words; ++i) difference |= (one[i] ^ other[i]) & lasting[i];
        return !difference;
    }

    template <class Visit>
    void for_each(const Word* set_of_moves, Visit visit) const {
        for (size_t set = 0; set < sets; ++set)
            for (Word left = set_of_moves[set] & every_move[set]; left; left &= left - 1)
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
    template <class Sets>
    static void filter(Sets sets, const std::vector<Filter>& filters, const Word* state,
                       const Word* offered, Word* allowed) {
        constexpr size_t at_once = Sets() ? Sets() : 6;  // Six, unless the length is fixed.
        for (size_t first = 0; first < sets; first += at_once) {
            Word left[at_once];
            for (size_t i = 0; i < at_once; ++i) left[i] = offered[first + i];
            for (const Filter& filter : filters) {
                const Word* passing = &filter.allowed[filter.source.read(state) * sets + first];
                for (size_t i = 0; i < at_once; ++i) left[i] &= passing[i];
            }
            for (size_t i = 0; i < at_once; ++i) allowed[first + i] = left[i];
        }
    }

    void include(const Field& field) {
        const auto& [from, to, effects, moves_with, allowed] = field;
        require(from / 64 < words && to / 64 < words, "a field lies outside the state");
        require(moves_with.size() == effects.size() && !effects.empty(),
                "a field needs moves for each effect");
        const size_t states = allowed.size();
        require(states >= 1 && states <= most_states, "a field has no states, or too many");
        for (const auto& effect : effects)
            require(effect.size() == states, "effects differ in length");
        std::vector<uint16_t> choices(moves);
        for (size_t i = 0; i < effects.size(); ++i)
            for_each(moves_with[i].data(), [&](size_t move) { choices[move] = uint16_t(i); });

        Word mask = 0;
        while (mask < states - 1) mask = 2 * mask + 1;
        const Place source(from, mask), target(to, 0);
        const bool is_fleeting = add_constants(target, effects, choices, 0);
        add_filter(is_fleeting ? fleeting_filters : lasting_filters, source, field);
        if (!is_fleeting && from == to && add_constants(target, effects, choices, 1)) return;
        kept[source.word] &= ~(mask << source.shift);
        if (is_fleeting) lasting[source.word] &= ~(mask << source.shift);
        else lookups.push_back({source, target, effects, choices});
    }

    void add_filter(std::vector<Filter>& filters, Place source, const Field& field) {
        std::vector<Word> allowed;
        for (const auto& set : field.allowed) allowed.insert(allowed.end(), set.begin(), set.end());
        allowed.resize((source.mask + 1) * sets);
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
    bool add_constants(Place target, const std::vector<std::vector<int32_t>>& effects,
                       const std::vector<uint16_t>& choices, int64_t slope) {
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
