// harness SHIM BACKEND,... VECTORS... [-- Catch2's options]
// Compares a generated library with the reference's vectors, in one test case for each backend and operation.
#define CATCH_CONFIG_RUNNER
#include "catch.hpp"

#include <algorithm>
#include <iostream>
#include <map>

#include "library.hpp"

namespace
{

const char *const placement_names[SHIM_PLACEMENTS] = {"", " with out = a", " with out = b", " with out = a = b"};
const int failures_shown = 3;

// Returns an account of the first placement that goes wrong, or nothing.
std::string mismatch(const Library &library, const Case &test)
{
    unsigned offered = 1u << SHIM_APART;
    for (unsigned placement = 0; placement < SHIM_PLACEMENTS; placement++) {
        if (!(offered >> placement & 1))
            continue;
        Outcome outcome = library.run(test, placement);
        if (!outcome.exists)
            return "the library has no " + test.operation;
        if (!outcome.error.empty() || outcome.outputs != test.outputs)
            return test.operation + "(" + test.label + ")" + placement_names[placement] + ": " +
                   (outcome.error.empty() ? "differs from the reference" : outcome.error) +
                   "\ninputs:   " + to_hex(test.inputs) + "\nexpected: " + to_hex(test.outputs) +
                   "\nactual:   " + to_hex(outcome.outputs);
        offered |= outcome.offered;
    }
    return "";
}

// Catch2 registers plain functions, so each test case finds its work under its own name.
struct Job {
    const Library *library;
    std::string backend;
    const std::vector<Case> *cases;
};
std::map<std::string, Job> jobs;

void run_current_job()
{
    const Job &job = jobs.at(Catch::getResultCapture().getCurrentTestName());
    REQUIRE(job.library->force_backend(job.backend));
    int failures = 0;
    for (const Case &test : *job.cases) {
        std::string account = mismatch(*job.library, test);
        if (account.empty())
            SUCCEED();
        else if (++failures < failures_shown)
            FAIL_CHECK(account);
        else
            FAIL(account);
    }
}

bool contains(const std::vector<std::string> &names, const std::string &name)
{
    return std::find(names.begin(), names.end(), name) != names.end();
}

std::vector<std::string> runnable_backends(const Library &library, const std::string &wanted)
{
    std::vector<std::string> runnable, chosen;
    std::string choices;
    for (const std::string &name : library.backends()) {
        if (library.force_backend(name)) {
            runnable.push_back(name);
            choices += (choices.empty() ? "" : ", ") + name;
        }
    }
    if (wanted == "all")
        return runnable;
    std::istringstream names(wanted);
    for (std::string name; std::getline(names, name, ',');) {
        if (!contains(runnable, name))
            throw std::runtime_error("no backend that runs here is called '" + name + "'\n  Choose from: " + choices);
        if (!contains(chosen, name))
            chosen.push_back(name);
    }
    return chosen;
}

int run(const std::vector<std::string> &arguments, const std::vector<const char *> &catch_options)
{
    const Library library(arguments[0]);
    const std::vector<std::string> operations = library.operations();
    std::vector<std::string> order;
    std::map<std::string, std::vector<Case>> cases;
    for (size_t i = 2; i < arguments.size(); i++) {
        for (Case &test : read_cases(arguments[i])) {
            if (test.internal && !contains(operations, test.operation))
                continue;
            if (!cases.count(test.operation))
                order.push_back(test.operation);
            cases[test.operation].push_back(std::move(test));
        }
    }
    for (const std::string &backend : runnable_backends(library, arguments[1])) {
        for (const std::string &operation : order) {
            const std::string name = backend + "/" + operation;
            jobs[name] = {&library, backend, &cases[operation]};
            REGISTER_TEST_CASE(run_current_job, name, "");
        }
    }
    return Catch::Session().run(static_cast<int>(catch_options.size()), catch_options.data());
}

} // namespace

int main(int argc, char **argv)
{
    char **end = argv + argc, **split = std::find(argv + 1, end, std::string("--"));
    std::vector<const char *> catch_options(split == end ? end : split + 1, end);
    catch_options.insert(catch_options.begin(), argv[0]);
    try {
        if (split - argv < 4)
            throw std::runtime_error("usage: harness SHIM BACKEND,...|all VECTORS... [-- Catch2's options]");
        return run({argv + 1, split}, catch_options) == 0 ? 0 : 1;
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
