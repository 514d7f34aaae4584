// How far the Stardoku ladder gets. The twin of `PythonPropagator` in
// stardoku/ladder/propagators.py.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "stardoku/ladder_proofs.hpp"

namespace nb = nanobind;

namespace ladder {

// Sets of cells come and go as little-endian bytes. Calls are short, and keep the GIL.
struct Propagator {
    using BitPosition = std::optional<std::pair<nb::bytes, nb::bytes>>;
    virtual ~Propagator() = default;
    virtual void divide(const std::vector<nb::bytes>& regions) = 0;
    virtual void add_rules(const std::vector<nb::bytes>& cells, nb::callable ask) = 0;
    virtual BitPosition settle(nb::bytes open, nb::bytes stars, int rung) = 0;
    virtual std::vector<int> failing(nb::bytes open, nb::bytes stars, nb::bytes suspects,
                                     int rounds, bool bands) = 0;
    using Asked = std::tuple<int, int, int, int>;
    using Links = std::vector<std::tuple<Asked, nb::bytes, nb::bytes>>;
    virtual std::optional<Asked> lead(nb::bytes open, nb::bytes stars, int rung) = 0;
    virtual std::vector<std::pair<int, int>> lengths(nb::bytes open, nb::bytes stars,
                                                     nb::bytes suspects, int rounds, bool bands,
                                                     int orders, size_t most) = 0;
    virtual Links proof(nb::bytes open, nb::bytes stars, int star, int rounds, bool bands,
                        int orders) = 0;
};

constexpr int LARGEST = 64;

template <int Size>
class PropagatorOf final : public Propagator {
    using Set = Cells<Size>;
    static constexpr int Words = Set::Words;
    using Sheet = typename Rules<Set>::Sheet;
    using Findings = typename Rules<Set>::Findings;
    Rules<Set> rules;
    Prover<Set> prover{rules};

public:
    explicit PropagatorOf(const Shape& shape) : rules(shape) {}

    void divide(const std::vector<nb::bytes>& regions) override {
        if (!regions.empty() && int(regions.size()) != rules.regions)
            throw std::invalid_argument("wrong number of regions");
        rules.use_regions(!regions.empty());
        for (size_t r = 0; r < regions.size(); r++) rules.areas[r].cells = read(regions[r]);
    }

    // `ask` gives a rule's new stars and crosses, or None for a contradiction.
    void add_rules(const std::vector<nb::bytes>& cells, nb::callable ask) override {
        std::vector<Set> sets;
        for (const nb::bytes& own : cells) sets.push_back(read(own));
        rules.added = {std::move(sets), [this, ask](int number, const Set& open, const Set& stars) {
                           const auto news =
                               nb::cast<BitPosition>(ask(number, write(open), write(stars)));
                           return news ? Findings{read(news->first), read(news->second), false}
                                       : Findings{Set(), Set(), true};
                       }};
    }

    BitPosition settle(nb::bytes open, nb::bytes stars, int rung) override {
        Sheet sheet{read(open) - read(stars), read(stars)};
        for (Set changed = rules.room.all;;) {
            Findings found;
            if (!round(sheet, changed, found)) return std::nullopt;
            if (rung >= 3 && idle(sheet, found)) rules.confinements(sheet, found);
            if (rung >= 4 && idle(sheet, found)) rules.squeezes(sheet, found);
            if (rung >= 4 && idle(sheet, found)) rules.last_stars(sheet, found);
            if (rung >= 4 && idle(sheet, found)) rules.all_band_shares(sheet, found);
            if (found.impossible) return std::nullopt;
            if (!(changed = take(sheet, found)))
                return std::pair(write(sheet.open), write(sheet.stars));
        }
    }

    std::vector<int> failing(nb::bytes open, nb::bytes stars, nb::bytes suspects, int rounds,
                             bool bands) override {
        const Sheet sheet{read(open) - read(stars), read(stars)};
        std::vector<int> failed;
        // The band rules count on regions that have room for what they lack.
        Sheet checked = sheet;
        Findings found;
        if (bands && !round(checked, rules.room.all, found))
            throw std::invalid_argument("the sheet is not settled");
        (read(suspects) & sheet.open).each([&](int star) {
            if (fails(sheet, star, rounds, bands)) failed.push_back(star);
        });
        return failed;
    }

    std::optional<Asked> lead(nb::bytes open, nb::bytes stars, int rung) override {
        const auto probe = prover.lead({read(open) - read(stars), read(stars)}, rung);
        return probe ? std::optional(write(*probe)) : std::nullopt;
    }

    // The words that each of the first few failing stars would take, with its bit.
    std::vector<std::pair<int, int>> lengths(nb::bytes open, nb::bytes stars, nb::bytes suspects,
                                             int rounds, bool bands, int orders,
                                             size_t most) override {
        const Sheet sheet{read(open) - read(stars), read(stars)};
        std::vector<std::pair<int, int>> found;
        (read(suspects) & sheet.open).each([&](int star) {
            if (found.size() >= most) return;
            if (const auto proof = prover.refute(sheet, star, rounds, bands, orders))
                found.emplace_back(proof->words, star);
        });
        return found;
    }

    Links proof(nb::bytes open, nb::bytes stars, int star, int rounds, bool bands,
                int orders) override {
        const Sheet sheet{read(open) - read(stars), read(stars)};
        if (star >= int(rules.room.around.size()) || (star >= 0 && !(sheet.open & Set::at(star))))
            throw std::invalid_argument("the star's cell is not open");
        Links links;
        if (const auto proof = prover.refute(sheet, star, rounds, bands, orders))
            for (const auto& link : proof->links)
                links.emplace_back(write(link.probe), write(link.place), write(link.remove));
        return links;
    }

private:
    static Asked write(const Probe& q) { return {q.technique, q.place, q.first, q.last}; }

    bool fails(Sheet sheet, int star, int rounds, bool bands) {
        for (Set changed = take(sheet, {Set::at(star), Set(), false}); changed && rounds > 0;
             rounds--) {
            Findings found;
            if (!round(sheet, changed, found)) return true;
            if (bands) rules.squeezes(sheet, found);
            if (bands && !found.impossible) rules.all_band_shares(sheet, found);
            if (found.impossible) return true;
            changed = take(sheet, found);
        }
        return false;
    }

    // New stars cross out their neighbours, then the areas and added rules speak. False on a
    // contradiction.
    bool round(Sheet& sheet, const Set& changed, Findings& found) {
        const Set touched = rules.room.touching(sheet.stars & changed),
                  crossed = touched & sheet.open;
        if (touched & sheet.stars) return false;
        sheet.open -= crossed;
        rules.revisit(sheet, changed | crossed, found);
        return !found.impossible;
    }

    static bool idle(const Sheet& sheet, const Findings& found) {
        return sheet.open && !found.impossible && !((found.place | found.remove) & sheet.open);
    }

    // Returns the cells that changed.
    static Set take(Sheet& sheet, const Findings& found) {
        const Set changed = (found.place | found.remove) & sheet.open;
        sheet.stars |= found.place & sheet.open;
        sheet.open -= changed;
        return changed;
    }

    Set read(const nb::bytes& bytes) const {
        Set cells;
        const auto* data = reinterpret_cast<const uint8_t*>(bytes.c_str());
        for (size_t i = 0, n = std::min<size_t>(bytes.size(), 8 * Words); i < n; i++)
            cells.words[i / 8] |= uint64_t(data[i]) << 8 * (i % 8);
        return cells & rules.room.all;
    }

    static nb::bytes write(const Set& cells) {
        char data[8 * Words];
        for (int i = 0; i < 8 * Words; i++) data[i] = char(cells.words[i / 8] >> 8 * (i % 8));
        return nb::bytes(data, sizeof data);
    }
};

using Pair = std::array<int, 2>;

// A set of regions takes as much room in the arrays as the lines do.
int extent(Pair lines, Pair regions) {
    return std::max({lines[0], lines[1], regions[0], regions[1]});
}

// With more stars in an area, a call may take too long.
bool takes(Pair lines, Pair line_quota, Pair regions, int region_quota) {
    const auto [fewest, most] = std::minmax({line_quota[0], line_quota[1], region_quota});
    return std::min(lines[0], lines[1]) >= 1 && std::min(regions[0], regions[1]) >= 0 &&
           extent(lines, regions) <= LARGEST && fewest >= 1 &&
           most <= (std::max(lines[0], lines[1]) + 3) / 4;
}

std::unique_ptr<Propagator> new_propagator(Pair lines, Pair line_quota, Pair regions,
                                           int region_quota) {
    if (!takes(lines, line_quota, regions, region_quota))
        throw std::invalid_argument("the board is too large or has too many stars");
    const Shape shape{lines, line_quota, regions, region_quota};
    const int size = extent(lines, regions);
    if (size <= 10) return std::make_unique<PropagatorOf<10>>(shape);
    if (size <= 15) return std::make_unique<PropagatorOf<15>>(shape);
    if (size <= 22) return std::make_unique<PropagatorOf<22>>(shape);
    if (size <= 26) return std::make_unique<PropagatorOf<26>>(shape);
    if (size <= 32) return std::make_unique<PropagatorOf<32>>(shape);
    if (size <= 40) return std::make_unique<PropagatorOf<40>>(shape);
    if (size <= 50) return std::make_unique<PropagatorOf<50>>(shape);
    return std::make_unique<PropagatorOf<LARGEST>>(shape);
}

}  // namespace ladder

NB_MODULE(ladder, module) {
    using ladder::Propagator;
    nb::set_leak_warnings(false);
    nb::class_<Propagator>(module, "Propagator")
        .def("divide", &Propagator::divide)
        .def("add_rules", &Propagator::add_rules)
        .def("settle", &Propagator::settle)
        .def("failing", &Propagator::failing)
        .def("lead", &Propagator::lead)
        .def("lengths", &Propagator::lengths)
        .def("proof", &Propagator::proof);
    module.def("takes", &ladder::takes);
    module.def("new_propagator", &ladder::new_propagator);
}
