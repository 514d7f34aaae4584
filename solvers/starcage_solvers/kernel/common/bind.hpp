// Makes a search (see search.hpp) into a Python class.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "common/search.hpp"

namespace nb = nanobind;

template <class Search>
struct Resumable {
    Search search;
    bool done = false;
    std::mutex busy;  // Without the GIL, two Python threads could be here at once.

    template <class... Arguments>
    explicit Resumable(Arguments&&... arguments) : search(std::forward<Arguments>(arguments)...) {}
    Resumable(Resumable&&) = delete;

    template <class OnSolution>
    uint64_t run(uint64_t most, double seconds, OnSolution on_solution) {
        nb::gil_scoped_release released;
        std::lock_guard lock(busy);
        const Deadline deadline(seconds);
        uint64_t found = 0;
        while (!done && found < most) {
            const Outcome outcome = search.next(deadline);
            done = outcome == Outcome::exhausted;
            if (outcome != Outcome::found) break;
            on_solution();
            if (++found % 64 == 0 && deadline.passed()) break;
        }
        return found;
    }

    Statistics statistics() {
        std::lock_guard lock(busy);
        return search.statistics();
    }
};

inline nb::dict as_dict(const Statistics& statistics) {
    // To make the keys each time would slow the smallest boards. They are never freed.
    const auto key = [](const char* name) { return nb::str(name).release(); };
    static const nb::handle decisions = key("decisions"), conflicts = key("conflicts"),
                            propagations = key("propagations"), restarts = key("restarts"),
                            learned = key("learned");
    nb::dict counts;
    counts[decisions] = statistics.decisions, counts[conflicts] = statistics.conflicts;
    counts[propagations] = statistics.propagations, counts[restarts] = statistics.restarts;
    if (statistics.learned) counts[learned] = *statistics.learned;
    return counts;
}

template <class Search, class... Arguments>
void bind_search(nb::module_& module, const char* name) {
    using Self = Resumable<Search>;
    nb::set_leak_warnings(false);  // An abandoned generator may hold a search until the very end.
    nb::class_<Self>(module, name)
        .def(nb::init<Arguments...>())
        .def("find",
             [](Self& self, uint64_t most, double seconds) {
                 std::vector<std::string> found;
                 self.run(most, seconds, [&] { found.push_back(self.search.solution()); });
                 nb::list solutions;
                 for (const auto& values : found)
                     solutions.append(nb::bytes(values.data(), values.size()));
                 return solutions;
             })
        .def("skip", [](Self& self, uint64_t most,
                        double seconds) { return self.run(most, seconds, [] {}); })
        .def_ro("done", &Self::done)
        .def("trace", [](Self& self, Trace trace) { self.search.trace = std::move(trace); })
        .def_prop_ro("statistics", [](Self& self) { return as_dict(self.statistics()); });
}
