// The square-words search: it gives the letters digits in turn, and tests words as they fill up.
//
// A word of up to 18 letters is tested exactly. A longer one only has to pass a sieve, so the
// caller must confirm it.
#include <algorithm>
#include <map>
#include <numeric>

#include "common/bind.hpp"
#include "common/bits.hpp"
#include "words/numbers.hpp"

class Words {
public:
    Trace trace;

    // Words are written in the digits 0 to 9 for their letters, which are filled in in that order.
    Words(const std::vector<std::string>& words, const std::vector<std::string>& properties,
          bool leading_zeros, const Strategy& strategy) {
        if (words.empty() || words.size() != properties.size())
            throw std::invalid_argument("each word needs a property");
        allowed.fill(0x3ff);
        for (size_t w = 0; w < words.size(); ++w) {
            const std::string& word = words[w];
            if (word.empty() || word.find_first_not_of("0123456789") != std::string::npos)
                throw std::invalid_argument("a word's letters are numbered 0 to 9");
            if (word.size() > 1 && !leading_zeros) allowed[word[0] - '0'] &= ~1u;
            add_tests(word, property_named(properties[w]), strategy.uses("endings"));
            spelling += word;
        }
        letters = last_letter(spelling) + 1;
        untried[0] = allowed[0];
    }

    Outcome next(const Deadline& deadline) {
        while (letter >= 0) {
            if (!untried[letter]) {
                --letter;
                continue;
            }
            if (++turns % 256 == 0 && deadline.passed()) return Outcome::paused;
            counts.decisions++;
            digit[letter] = lowest_bit(untried[letter]);
            untried[letter] &= untried[letter] - 1;
            const auto failed = std::find_if_not(tests[letter].begin(), tests[letter].end(),
                                                 [&](auto& test) { return passes(test); });
            const bool fails = failed != tests[letter].end();
            counts.conflicts += fails;
            if (trace) tell(fails ? &*failed : nullptr);
            if (fails) continue;
            if (letter + 1 == letters) return Outcome::found;
            used[letter + 1] = used[letter] | 1u << digit[letter];
            ++letter;
            untried[letter] = allowed[letter] & ~used[letter];
            counts.propagations += letters - letter;  // The later letters lose the digit.
        }
        return Outcome::exhausted;
    }

    std::string solution() const {
        std::string values = spelling;
        for (char& value : values) value = char(digit[value - '0']);
        return values;
    }

    Statistics statistics() const { return counts; }

private:
    // A word's value, or if there is a modulus its remainder, is a weighted sum of the digits.
    struct Test {
        Property property;
        uint32_t modulus;
        const char* possible;  // By remainder.
        std::array<uint64_t, 10> weights;
        int first_cell, cells;  // Of the whole word.
    };

    static constexpr size_t ENDING = 4;

    std::map<std::pair<Property, uint32_t>, std::vector<char>> sieves;
    std::string spelling;
    int letters, letter = 0;
    std::array<std::vector<Test>, 10> tests;  // By the last letter that they need.
    std::array<unsigned, 10> allowed, untried{}, used{};
    std::array<uint64_t, 10> digit{};
    unsigned turns = 0;
    Statistics counts;

    static int last_letter(const std::string& text) {
        return *std::max_element(text.begin(), text.end()) - '0';
    }

    void add_test(const std::string& word, size_t length, Property property, uint32_t modulus) {
        const std::string text = word.substr(word.size() - length);
        auto& possible = sieves[{property, modulus}];
        if (possible.empty()) possible = remainders(property, modulus);
        Test test{property, modulus, possible.data(), {}, int(spelling.size()), int(word.size())};
        uint64_t place = 1;
        for (auto letter = text.rbegin(); letter != text.rend(); ++letter, place *= 10) {
            uint64_t& weight = test.weights[*letter - '0'];
            if (modulus) weight = (weight + (place %= modulus)) % modulus;
            else weight += place;
        }
        tests[last_letter(text)].push_back(test);
    }

    void add_tests(const std::string& word, Property property, bool by_endings) {
        // Test the longest ending that each letter completes.
        const auto ending = [&](size_t length) { return word.substr(word.size() - length); };
        uint32_t modulus = 10;
        for (size_t length = 1; by_endings && length <= ENDING && length < word.size();
             ++length, modulus *= 10)
            if (length == ENDING || last_letter(ending(length + 1)) > last_letter(ending(length)))
                add_test(word, length, property, modulus);
        if (word.size() <= EXACT_LENGTH) return add_test(word, word.size(), property, 0);
        for (uint32_t sieve : SIEVE_MODULI) add_test(word, word.size(), property, sieve);
    }

    // With the letters before `open` filled in.
    Masks candidates(int open) const {
        const unsigned taken = open ? used[open - 1] | 1u << digit[open - 1] : 0;
        Masks masks;
        for (char figure : spelling) {
            const int own = figure - '0';
            masks.push_back(own < open ? 1u << digit[own] : allowed[own] & ~taken);
        }
        return masks;
    }

    void tell(const Test* failed) const {
        if (counts.decisions == 1) trace(0, "start", {}, candidates(0), {});
        std::optional<Failure> failure;
        if (failed) {
            Places word(failed->cells);
            std::iota(word.begin(), word.end(), failed->first_cell);
            failure = {"rule", word, {}};
        }
        const Fact guess{{int(spelling.find(char('0' + letter)))}, {int(digit[letter])}, true, 0};
        trace(letter + 1, "guess", guess, candidates(letter + 1), failure);
    }

    bool passes(const Test& test) const {
        uint64_t number = 0;
        for (int i = 0; i <= letter; ++i) number += test.weights[i] * digit[i];
        return test.modulus ? test.possible[uint32_t(number) % test.modulus]
                            : has(test.property, number);
    }
};

NB_MODULE(search, module) {
    using Texts = const std::vector<std::string>&;
    bind_search<Words, Texts, Texts, bool, const Strategy::Given&>(module, "Search");
    module.attr("EXACT_LENGTH") = EXACT_LENGTH;
}
