// The kinds that say what is computed: operations, cases and suites.
#include "models/base/canonical_json.h"
#include "models/base/text.h"
#include "models/catalog/records/spec_decoders.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace ks {
namespace {

constexpr TextRule axisExpression{
    200,
    [](std::string_view text) {
        return !text.empty() && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_+-*%/() ") ==
                                    std::string_view::npos;
    },
    "arithmetic on lower-case axis names"};

void decodeAxis(const Field& axis, OperationSpec& operation) {
    const auto role = axis.required("role").choice({"variable", "constant", "derived"});
    axis.required("type").choice({"integer"});
    axis.optional("minimum").integer();
    axis.optional("maximum").integer();
    const auto value = (role == "constant" ? axis.required("value") : axis.optional("value")).integer();
    const auto expression =
        (role == "derived" ? axis.required("expression") : axis.optional("expression")).text(axisExpression);
    if (role == "constant") {
        operation.summary.constants.push_back({axis.key(), value.value_or(0)});
    } else if (role == "derived") {
        operation.summary.derived.push_back({axis.key(), expression});
    }
}

std::string decodeSize(const Field& size) {
    return std::to_string(size.integer(notNegative).value_or(0));
}

std::vector<Argument> decodeArguments(const Field& list) {
    std::vector<Argument> arguments;
    for (const auto& item : list.items(1)) {
        Argument argument{.name = item.required("name").text(rules::token)};
        const Field tensor = item.optional("tensor");
        const Field scalar = item.optional("scalar");
        if (static_cast<bool>(tensor) == static_cast<bool>(scalar)) {
            item.fail(R"(needs exactly one of "tensor" and "scalar")");
        }
        argument.dtype = (tensor ? tensor : scalar).required("dtype").text(rules::token);
        for (const auto& size : tensor.required("shape").items(1)) {
            argument.shape.push_back(size.value()->type == JsonType::String ? size.text(rules::token)
                                                                            : decodeSize(size));
        }
        if (const Field layout = tensor.optional("layout")) {
            argument.layout = layout.choice({"row_major", "col_major", "contiguous", "strided"});
        }
        arguments.push_back(std::move(argument));
    }
    return arguments;
}

std::vector<AxisValue> decodeAxisValues(const Field& axes) {
    const auto members = axes.members();
    Axes values;
    values.reserve(members.size());
    for (const auto& axis : members) {
        values.push_back({axis.key(), axis.integer().value_or(0)});
    }
    return values;
}

TensorList tensorsOf(const OperationSpec& operation) {
    std::vector<Tensor> tensors;
    for (const auto* arguments : {&operation.inputs, &operation.outputs}) {
        for (const auto& argument : *arguments) {
            if (!argument.shape.empty()) {
                tensors.push_back(
                    {argument.name, arguments == &operation.outputs, argument.dtype, argument.shape});
            }
        }
    }
    return TensorList::of(tensors);
}

/// A Signature while its values are being gathered.
struct SignatureDraft {
    std::vector<std::string> dtypes;
    std::vector<std::string> shapes;
    std::vector<std::string> layouts;

    Signature done() const { return {joined(dtypes, "\n"), joined(shapes, "\n"), joined(layouts, "\n")}; }
};

void addOnce(std::vector<std::string>& values, const std::string& value) {
    if (!value.empty() && std::ranges::count(values, value) == 0) {
        values.push_back(value);
    }
}

void addTo(SignatureDraft& signature, const std::vector<Argument>& arguments) {
    for (const auto& argument : arguments) {
        addOnce(signature.dtypes, argument.dtype);
        addOnce(signature.shapes, joined(argument.shape, ","));
        addOnce(signature.layouts, argument.layout.value_or(""));
    }
}

/// Whether each stride is the product of the sizes before it.
bool isDense(auto size, auto stride, const auto& lastStride) {
    double expected = 1;
    for (; stride != lastStride; ++stride, ++size) {
        if (*size > 1 && *stride != expected) {
            return false;
        }
        expected *= *size;
    }
    return true;
}

void addLayout(SignatureDraft& signature, const Argument& tensor, const std::vector<double>& strides) {
    std::vector<double> sizes;
    sizes.reserve(tensor.shape.size());
    for (const auto& size : tensor.shape) {
        sizes.push_back(static_cast<double>(parseInteger(size).value_or(0)));
    }
    const bool stated = strides.size() == sizes.size();
    const bool rowMajor = stated && isDense(sizes.rbegin(), strides.rbegin(), strides.rend());
    const bool columnMajor = stated && isDense(sizes.begin(), strides.begin(), strides.end());
    addOnce(signature.layouts, strides.empty() || rowMajor ? "contiguous"
                               : columnMajor               ? "col_major"
                                                           : "strided");
    addOnce(signature.layouts, rowMajor ? "row_major" : "");
}

Argument decodeCaseTensor(const Field& tensor, SignatureDraft& signature) {
    Argument argument{.name = tensor.key(), .dtype = tensor.required("dtype").text(rules::token)};
    for (const auto& size : tensor.required("shape").items(1)) {
        argument.shape.push_back(decodeSize(size));
    }
    std::vector<double> strides;
    for (const auto& stride : tensor.optional("strides").items()) {
        strides.push_back(static_cast<double>(stride.integer().value_or(0)));
    }
    addLayout(signature, argument, strides);
    tensor.optional("alignmentBytes").integer(positive);
    const Field data = tensor.optional("data");
    data.required("generator").text(rules::token);
    data.optional("seed").integer(notNegative);
    for (const auto& parameter : data.optional("parameters").members()) {
        parameter.number();
    }
    decodeArtifact(data.optional("artifact"), "data");
    return argument;
}

/// The fields that a case and a suite share.
Workload decodeSummary(const Field& spec) {
    Workload workload{.operation = spec.required("operationSpecDigest").digest().value_or(Digest())};
    if (const Field correctness = spec.required("correctness")) {
        correctness.required("comparator").text(rules::token);
        workload.correctness =
            Digest::of(fmt::format(R"({{"correctness":{}}})", canonicalJson(*correctness.value())));
    }
    return workload;
}

} // namespace

OperationSpec decodeOperation(const Field& spec, const std::string& title) {
    OperationSpec operation{.summary = {.name = title, .family = spec.required("family").text(rules::slug)}};
    for (const auto& axis : spec.required("axes").members()) {
        decodeAxis(axis, operation);
    }
    operation.inputs = decodeArguments(spec.required("inputs"));
    operation.outputs = decodeArguments(spec.required("outputs"));
    SignatureDraft signature;
    addTo(signature, operation.inputs);
    addTo(signature, operation.outputs);
    operation.summary.signature = signature.done();
    operation.summary.tensors = tensorsOf(operation);

    const Field semantics = spec.required("semantics");
    semantics.optional("expression").text(rules::upTo(2000));
    semantics.required("mutation").choice({"none", "in_place", "destination"});
    semantics.required("determinism").choice({"deterministic", "nondeterministic", "unspecified"});

    const Field reference = spec.optional("reference");
    reference.required("language").text(rules::token);
    decodeArtifact(reference.optional("artifact"), "reference");
    return operation;
}

WorkloadSpec decodeWorkloadCase(const Field& spec, std::string_view name) {
    WorkloadSpec workload{.summary = decodeSummary(spec)};
    if (const auto end = name.substr(name.rfind('-') + 1);
        end.size() == 8 && std::ranges::all_of(end, isHexDigit)) {
        std::from_chars(end.begin(), end.end(), workload.summary.uuidStart, 16);
    }
    const Axes axes = decodeAxisValues(spec.required("axes"));
    workload.summary.cases = CaseList::of({&axes, 1});
    SignatureDraft signature;
    const auto tensors = spec.required("tensors").members();
    workload.arguments.reserve(tensors.size());
    for (const auto& tensor : tensors) {
        workload.arguments.push_back(decodeCaseTensor(tensor, signature));
    }
    for (const auto& scalar : spec.optional("scalars").members()) {
        workload.arguments.push_back({.name = scalar.key(),
                                      .dtype = scalar.required("dtype").text(rules::token),
                                      .value = scalar.required("value").number()});
    }
    addTo(signature, workload.arguments);
    workload.summary.signature = signature.done();
    const Field correctness = spec.optional("correctness");
    correctness.optional("maxAbsoluteError").number(notNegative);
    correctness.optional("maxRelativeError").number(notNegative);
    correctness.optional("requiredMatchedRatio").number(proportion);
    for (const auto* policy : {"nanPolicy", "infinityPolicy"}) {
        correctness.optional(policy).choice({"reject", "exact_match", "ignore"});
    }
    return workload;
}

WorkloadSpec decodeWorkloadSuite(const Field& spec) {
    WorkloadSpec workload{.summary = decodeSummary(spec)};
    std::vector<Axes> cases;
    for (const auto& item : spec.required("cases").items(1)) {
        item.required("externalId").text(rules::upTo(200));
        cases.push_back(decodeAxisValues(item.required("axes")));
    }
    workload.summary.cases = CaseList::of(cases);
    spec.optional("correctness").optional("description").text(rules::upTo(500));

    const Field aggregation = spec.required("aggregation");
    const auto stated = [&](const char* key) {
        const auto word = aggregation.required(key).text(rules::token);
        return word == "unspecified" ? std::string() : word;
    };
    workload.summary.isSuite = true;
    workload.summary.suiteLabel = joined({"suite of " + counted(std::ssize(cases), "case"),
                                          joined({stated("statistic"), stated("metric")}, " ")});
    return workload;
}

} // namespace ks
