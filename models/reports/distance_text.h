#pragma once

#include "models/hardware/distance.h"
#include "models/reports/run_report.h"

// The distance to the hardware in words. They always say whether a figure is official, estimated or measured.
namespace ks {

struct Assessment;

/// "131.9 MB", in powers of 1,000.
std::string formatBytes(double bytes);
/// "174.6 GFLOP"
std::string formatFlops(double flops);
/// "68%"
std::string formatShare(double share);

/// "memory-bound", "compute-bound", "too small to fill the GPU" or "not known"
std::string bottleneckText(Bottleneck bottleneck);
/// "memory", "compute", "too small" or "not known", for a table.
std::string briefBottleneck(Bottleneck bottleneck);
/// "5,441 GB/s · 1,580 TFLOP/s", or as much as is known.
std::string ratesText(const Distance& distance);
/// "2.56× the official bound (9.20 µs) and 1.47× the estimated memory floor (16.0 µs)". Empty without either.
std::string ratiosText(const Distance& distance);
/// "Memory-bound · 1.47× its estimated floor · 5,441 GB/s". Empty if nothing is known.
std::string distanceLine(const Distance& distance);
/// Sentences on what limits it, on a bound that can't be reached, and on what is withheld or not known.
std::string explanationOf(const Distance& distance);
/// A sentence. Empty if it has a floor.
std::string noFloorText(const Distance& distance);

ReportSection distanceSection(const Distance& distance);
/// A `limit` of the command line, or null.
std::string limitJson(const Distance& distance);

/// One sentence on which case to work on, and why. The assessment must have its distances.
std::string nextCaseLine(const Assessment& assessment);

} // namespace ks
