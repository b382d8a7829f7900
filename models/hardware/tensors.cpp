#include "models/hardware/tensors.h"

#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {

bool Tensor::hasAxis(std::string_view axis) const {
    return std::ranges::count(shape, axis) > 0;
}

std::optional<double> Tensor::elements(std::span<const AxisValue> axes) const {
    double count = 1;
    for (const auto& size : shape) {
        const auto value = evaluateAxes(size, axes);
        if (!value || *value < 0) {
            return std::nullopt;
        }
        count *= static_cast<double>(*value);
    }
    return count;
}

TensorList TensorList::of(std::span<const Tensor> tensors) {
    std::vector<std::string> lines;
    for (const auto& tensor : tensors) {
        lines.push_back(fmt::format("{}\t{}\t{}\t{}", tensor.isOutput ? "out" : "in", printable(tensor.name),
                                    printable(tensor.dtype), printable(joined(tensor.shape, ","))));
    }
    return {joined(lines, "\n")};
}

std::vector<Tensor> TensorList::all() const {
    std::vector<Tensor> tensors;
    for (const auto line : split(text, "\n")) {
        if (const auto cells = split(line, "\t"); cells.size() == 4) {
            const auto sizes = split(cells[3], ",");
            tensors.push_back({std::string(cells[1]),
                               cells[0] == "out",
                               std::string(cells[2]),
                               {sizes.begin(), sizes.end()}});
        }
    }
    return tensors;
}

} // namespace ks
