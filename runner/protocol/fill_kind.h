#pragma once

namespace ks::runner {

/// How an input tensor is generated. Those after Custom are sol-execbench's ways, in which a row is the last
/// axis.
enum class FillKind {
    Normal,
    Uniform,
    Integers,
    Constant,
    Sequence,
    Offsets,
    Custom,
    Weights,
    Clamped,
    Positive,
    Cosine,
    Sine,
    CausalMask,
    RunningSum,
    Softmax,
};

} // namespace ks::runner
