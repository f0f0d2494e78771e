// The text files that reference/records.py writes.
#pragma once

#include <cstdint>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

using Bytes = std::vector<uint8_t>;

struct Case {
    std::string operation;
    bool internal;
    std::string label;
    std::vector<Bytes> inputs;
    std::vector<Bytes> outputs;
};

inline std::string to_hex(const std::vector<Bytes> &values)
{
    std::string text;
    for (const Bytes &value : values) {
        for (uint8_t byte : value)
            text += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
        text += ',';
    }
    return text;
}

inline std::vector<Bytes> from_hex(const std::string &text)
{
    auto digit = [](char c) { return c <= '9' ? c - '0' : c - 'a' + 10; };
    std::vector<Bytes> values;
    for (size_t start = 0, end; (end = text.find(',', start)) != std::string::npos; start = end + 1) {
        Bytes value((end - start) / 2);
        const char *in = text.data() + start;
        for (uint8_t *out = value.data(), *stop = out + value.size(); out != stop; in += 2)
            *out++ = static_cast<uint8_t>(digit(in[0]) << 4 | digit(in[1]));
        values.push_back(std::move(value));
    }
    return values;
}

inline std::vector<Case> read_cases(const std::string &path)
{
    std::ifstream file(path);
    if (!file)
        throw std::runtime_error("cannot read " + path);
    std::vector<Case> cases;
    for (std::string line; std::getline(file, line);) {
        std::istringstream stream(line);
        std::string fields[5];
        for (std::string &field : fields)
            std::getline(stream, field, '\t');
        cases.push_back({fields[0], fields[1] == "internal", fields[2], from_hex(fields[3]), from_hex(fields[4])});
    }
    return cases;
}
