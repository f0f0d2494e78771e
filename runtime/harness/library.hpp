// A curve's shim, loaded at run time.
#pragma once

#include <dlfcn.h>

#include "../shim/abi.h"
#include "vectors.hpp"

struct Outcome {
    bool exists;
    std::vector<Bytes> outputs;
    unsigned offered;
    std::string error;
};

class Library
{
  public:
    explicit Library(const std::string &path) : handle(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL))
    {
        if (!handle)
            throw std::runtime_error(dlerror());
    }

    std::vector<std::string> backends() const
    {
        return names("shim_backend_name");
    }

    std::vector<std::string> operations() const
    {
        return names("shim_operation_name");
    }

    bool force_backend(const std::string &name) const
    {
        return symbol<decltype(shim_force_backend)>("shim_force_backend")(name.c_str());
    }

    Outcome run(const Case &test, unsigned placement) const
    {
        std::vector<shim_bytes> inputs;
        for (const Bytes &input : test.inputs)
            inputs.push_back({input.data(), input.size()});
        std::vector<Bytes> outputs;
        auto give = [](void *context, const uint8_t *data, size_t len) {
            static_cast<std::vector<Bytes> *>(context)->emplace_back(data, data + len);
        };
        shim_call call = {inputs.data(), inputs.size(), give, &outputs, placement, 0, nullptr};
        bool exists = symbol<decltype(shim_run)>("shim_run")(test.operation.c_str(), &call);
        return {exists, outputs, call.offered, call.error ? call.error : ""};
    }

  private:
    void *handle;

    template <typename Function> Function *symbol(const char *name) const
    {
        void *address = dlsym(handle, name);
        if (!address)
            throw std::runtime_error(dlerror());
        return reinterpret_cast<Function *>(address);
    }

    std::vector<std::string> names(const char *list) const
    {
        std::vector<std::string> found;
        while (const char *name = symbol<decltype(shim_operation_name)>(list)(found.size()))
            found.push_back(name);
        return found;
    }
};
