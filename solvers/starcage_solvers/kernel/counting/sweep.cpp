// Counting by merging equal states. Its plain twin, counting/plain.py, explains the methods.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <thread>
#include <tuple>
#include <unordered_map>

#include "common/search.hpp"
#include "counting/group.hpp"
#include "counting/layer.hpp"
#include "counting/stage.hpp"
#include "counting/table.hpp"

namespace nb = nanobind;

namespace {

using Number = std::vector<Word>;
using Step = std::tuple<Number, size_t, Number, Number>;  // source, move, target, ways

class Sweep {
    Pool pool;
    const size_t threads;
    const bool keeps_layers;
    std::vector<Layer> earlier;
    Layer latest{{1, 1}};

    // These are there during a stage.
    std::unique_ptr<Stage> stage;
    std::unique_ptr<Table> table;
    std::vector<Writer> writers;
    std::atomic<size_t> next_page{0}, next_shard{0};

public:
    std::atomic<uint64_t> expanded{0};
    std::atomic<bool> full{false};
    std::mutex busy;  // Without the GIL, two Python threads could be here at once.

    Sweep(uint64_t memory, size_t threads, bool keeps_layers)
        : pool(memory), threads(std::clamp<size_t>(threads, 1, 64)), keeps_layers(keeps_layers) {
        Page& page = latest.pages.emplace_back(Page{pool.take(), 1});
        page.words[0] = 0, page.words[1] = latest.total[0] = 1;
    }

    uint64_t size() const { return latest.size(); }
    Number total() const { return latest.total; }

    void begin(std::unique_ptr<Stage>& next, const Number& fleeting, uint64_t width,
               std::optional<Word> seed) {
        require(!stage, "the last stage has not ended");
        require(next->words >= latest.shape.words, "states can't get shorter");
        latest.narrow(width, seed);
        const double states = double(size());
        const size_t limbs = latest.limbs_after(next->moves);
        require(next->words + limbs <= Pool::page_words, "an entry is too long");

        // Of many moves, a state allows only a few.
        const double arrivals =
            std::min(states, double(width)) * std::min(double(next->moves), 16.0);
        const size_t most = std::min<size_t>(pool.capacity / 16 / threads, 1024);
        size_t shards = 1;
        while (2 * shards <= most && 2e4 * double(shards) < arrivals) shards *= 2;
        table = std::make_unique<Table>(Shape{next->words, limbs}, shards, fleeting);
        while (writers.size() < std::min(threads, shards)) writers.emplace_back(*table, pool);
        stage = std::move(next);
        next_page = next_shard = expanded = 0;
        full = false;
    }

    double advance(double seconds) {
        require(bool(stage), "no stage has begun");
        const Deadline deadline(seconds);
        const size_t pages = latest.pages.size(), shards = table->shards.size();
        if (next_page < pages)
            together([&](auto shape, Writer& writer) {
                Groups groups(shape, *stage, writer);
                Number buffer;
                while (!full && expand_page(shape, groups, buffer) && !deadline.passed()) continue;
            });
        if (next_page >= pages && !full)
            together([&](auto shape, Writer& writer) {
                while (merge_shard(shape, writer) && !deadline.passed()) continue;
            });
        return double(std::min<size_t>(next_page, pages) + std::min<size_t>(next_shard, shards)) /
               double(pages + shards);
    }

    void end() {
        require(bool(stage), "no stage has begun");
        // If the stage was cut short, time is short too: merge only shards that have nothing yet.
        together([&](auto shape, Writer& writer) {
            while (merge_shard(shape, writer, true)) continue;
        });
        Layer reached(table->shape);
        for (Shard& shard : table->shards) {
            for (size_t i = 0; i < shard.merged; ++i)
                reached.pages.push_back(std::move(shard.pages[i]));
            add(reached.total.data(), shard.total.data(), shard.total.size());
        }
        writers.clear(), table.reset(), stage.reset();
        if (keeps_layers) earlier.push_back(std::move(latest));
        latest = std::move(reached);
    }

    std::vector<Step> steps_into(size_t number, const Stage& taken,
                                 const std::vector<Number>& targets) const {
        require(number < earlier.size(), "there is no such layer");
        const Layer& layer = earlier[number];
        const Shape shape{taken.words, layer.shape.limbs + 1};
        std::unordered_multimap<Word, const Number*> wanted;
        std::vector<bool> may_be_wanted(1 << 18);
        for (const Number& target : targets) {
            require(target.size() == shape.words, "a state has the wrong length");
            wanted.emplace(hash(target.data(), shape.words, 0), &target);
            may_be_wanted[hash(target.data(), shape.words, 0) >> 46] = true;
        }
        std::vector<Step> steps;
        Number buffer, next(shape.words);
        const auto check = [&](const Word* entry, size_t move) {
            taken.apply(shape, move, entry, next.data());
            const Word key = hash(next.data(), shape.words, 0);
            if (!may_be_wanted[key >> 46]) return;
            const Word* ways = entry + shape.words;
            for (auto [found, end] = wanted.equal_range(key); found != end; ++found)
                if (*found->second == next)
                    steps.push_back({{entry, ways}, move, next, {ways, ways + shape.limbs}});
        };
        for (const Page& page : layer.pages) {
            const auto [first, end] = layer.read(page, shape, buffer);
            for (const Word* entry = first; entry < end; entry += stride(shape)) {
                Stage::MoveSet allowed;
                taken.with_sets([&](auto sets) {
                    taken.moves_of_group(sets, entry, allowed.data());
                    taken.moves_of_member(sets, entry, allowed.data(), allowed.data());
                });
                taken.for_each(allowed.data(), [&](size_t move) { check(entry, move); });
            }
        }
        return steps;
    }

private:
    template <class Work>
    void together(Work work) {
        const auto task = [&](Writer& writer) {
            try {
                with_shape(table->shape, [&](auto shape) { work(shape, writer); });
            } catch (const std::bad_alloc&) {
                full = true;
            }
        };
        std::vector<std::thread> team;
        try {
            while (team.size() + 1 < writers.size())
                team.emplace_back(task, std::ref(writers[team.size() + 1]));
        } catch (const std::exception&) {  // No room for another thread: the others do its share.
        }
        task(writers[0]);
        for (std::thread& thread : team) thread.join();
    }

    template <class S>
    bool expand_page(S shape, Groups<S>& groups, Number& buffer) {
        const size_t number = next_page++;
        if (number >= latest.pages.size()) return false;
        const auto [first, end] = latest.read(latest.pages[number], shape, buffer);
        groups.expand(first, end);
        expanded += size_t(end - first) / stride(shape);
        if (!keeps_layers) latest.pages[number] = {};
        return true;
    }

    template <class S>
    bool merge_shard(S shape, Writer& writer, bool in_haste = false) {
        const size_t number = next_shard++;
        if (number >= table->shards.size()) return false;
        if (in_haste && table->shards[number].merged) return true;
        for (Writer& each : writers) each.hand_in(number);
        writer.merge(shape, table->shards[number]);
        return true;
    }
};

template <class Work>
auto alone(Sweep& sweep, Work work) {
    nb::gil_scoped_release released;
    std::lock_guard lock(sweep.busy);
    return work();
}

nb::object to_int(const Number& number) {
    nb::object whole = nb::int_(0);
    for (size_t i = number.size(); i--;) whole = whole << nb::int_(64) | nb::int_(number[i]);
    return whole;
}

Number to_number(nb::handle whole, size_t words) {
    if (words == 1) return {nb::cast<Word>(whole)};
    const nb::bytes bytes = nb::cast<nb::bytes>(whole.attr("to_bytes")(8 * words, "little"));
    const auto* byte = reinterpret_cast<const uint8_t*>(bytes.c_str());
    Number number(words);
    for (size_t i = 0; i < bytes.size(); ++i) number[i / 8] |= Word(byte[i]) << i % 8 * 8;
    return number;
}

std::unique_ptr<Stage> to_stage(nb::handle stage) {
    const size_t moves = nb::cast<size_t>(stage.attr("moves"));
    const auto to_sets = [&](nb::handle sets) {
        std::vector<Number> numbers;
        for (nb::handle set : sets) numbers.push_back(to_number(set, Stage::sets_for(moves)));
        return numbers;
    };
    std::vector<Field> fields;
    for (nb::handle field : stage.attr("fields"))
        fields.push_back({nb::cast<size_t>(field[0]), nb::cast<size_t>(field[1]),
                          nb::cast<decltype(Field::effects)>(field[2]), to_sets(field[3]),
                          to_sets(field[4])});
    return std::make_unique<Stage>(moves, nb::cast<size_t>(stage.attr("words")), fields);
}

void begin(Sweep& self, nb::handle stage, uint64_t width, std::optional<Word> seed) {
    std::unique_ptr<Stage> next = to_stage(stage);
    const Number fleeting = to_number(stage.attr("fleeting"), next->words);
    alone(self, [&] { self.begin(next, fleeting, width, seed); });
}

nb::list steps_into(Sweep& self, size_t number, nb::handle stage, nb::iterable states) {
    const std::unique_ptr<Stage> taken = to_stage(stage);
    std::vector<Number> targets;
    for (nb::handle state : states) targets.push_back(to_number(state, taken->words));
    nb::list steps;
    for (const auto& [source, move, target, ways] :
         alone(self, [&] { return self.steps_into(number, *taken, targets); }))
        steps.append(nb::make_tuple(to_int(source), move, to_int(target), to_int(ways)));
    return steps;
}

}  // namespace

NB_MODULE(sweep, module) {
    using namespace nb::literals;
    nb::set_leak_warnings(false);  // A traceback may hold a sweep until the very end.
    nb::class_<Sweep>(module, "Sweep")
        .def(nb::init<uint64_t, size_t, bool>())
        .def("begin", &begin, "stage"_a, "width"_a, "seed"_a = nb::none())
        .def("advance",
             [](Sweep& self, double seconds) {
                 return alone(self, [&] { return self.advance(seconds); });
             })
        .def("end", [](Sweep& self) { alone(self, [&] { self.end(); }); })
        .def("steps_into", &steps_into)
        .def_prop_ro("size", [](Sweep& self) { return alone(self, [&] { return self.size(); }); })
        .def_prop_ro("total",
                     [](Sweep& self) { return to_int(alone(self, [&] { return self.total(); })); })
        .def_prop_ro("expanded", [](const Sweep& self) { return self.expanded.load(); })
        .def_prop_ro("full", [](const Sweep& self) { return self.full.load(); });
}
