# Invented groups for the first start. No author, GPU or figure here is real.
# A digest is that of the manifest it refers to: `kernelscope-cli digest` prints them.
projects:
  - apiVersion: kernelindex.dev/v1alpha1
    kind: SoftwareProject
    metadata: {name: fictional-team-a}
    spec:
      name: Fictional Team A
  - apiVersion: kernelindex.dev/v1alpha1
    kind: SoftwareProject
    metadata: {name: fictional-team-b}
    spec:
      name: Fictional Team B
  - apiVersion: kernelindex.dev/v1alpha1
    kind: SoftwareProject
    metadata: {name: fictional-team-c}
    spec:
      name: Fictional Team C
  - apiVersion: kernelindex.dev/v1alpha1
    kind: SoftwareProject
    metadata: {name: fictional-team-d}
    spec:
      name: Fictional Team D
operations:
  - apiVersion: kernelindex.dev/v1alpha1
    kind: OperationSpec
    metadata: {name: fictional-attention, title: Fictional attention}
    spec:
      family: attention
      axes: {rows: {role: variable, type: integer}, width: {role: constant, type: integer, value: 4096}}
      inputs: [{name: x, tensor: {shape: [rows, width], dtype: bf16}}]
      outputs: [{name: y, tensor: {shape: [rows, width], dtype: bf16}}]
      semantics: {mutation: none, determinism: deterministic}
  - apiVersion: kernelindex.dev/v1alpha1
    kind: OperationSpec
    metadata: {name: fictional-softmax, title: Fictional softmax}
    spec:
      family: softmax
      axes: {rows: {role: variable, type: integer}, width: {role: constant, type: integer, value: 4096}}
      inputs: [{name: x, tensor: {shape: [rows, width], dtype: bf16}}]
      outputs: [{name: y, tensor: {shape: [rows, width], dtype: bf16}}]
      semantics: {mutation: none, determinism: deterministic}
workloads:
  - apiVersion: kernelindex.dev/v1alpha1
    kind: WorkloadSuite
    metadata: {name: fictional-attention-suite}
    spec:
      operationSpecDigest: "sha256:4412703d033255d028d862225624bf12cc83bb5096ec0a3e4df1e9ecfccd6af6"
      cases: [{externalId: r128, axes: {rows: 128}}, {externalId: r2048, axes: {rows: 2048}}, {externalId: r16384, axes: {rows: 16384}}]
      correctness: {comparator: fictional}
      aggregation: {metric: latency, statistic: mean}
  - apiVersion: kernelindex.dev/v1alpha1
    kind: WorkloadSuite
    metadata: {name: fictional-softmax-suite}
    spec:
      operationSpecDigest: "sha256:f7dce434702fc8bf1a1a2058d9870ac996bf9b105c9d50ac5ecb904dbf537979"
      cases: [{externalId: r128, axes: {rows: 128}}, {externalId: r2048, axes: {rows: 2048}}, {externalId: r16384, axes: {rows: 16384}}]
      correctness: {comparator: fictional}
      aggregation: {metric: latency, statistic: mean}
implementations:
  - projectSlug: fictional-team-a
    manifest:
      apiVersion: kernelindex.dev/v1alpha1
      kind: ImplementationRevision
      metadata: {name: fictional-kernel, title: Fictional Team A}
      spec:
        projectRevision: {version: fictional-a}
        operation: {specDigest: "sha256:4412703d033255d028d862225624bf12cc83bb5096ec0a3e4df1e9ecfccd6af6"}
        callable: {language: cuda}
        support: {hardwareArchitectures: [fictional], dtypes: [bf16]}
        licensing: {}
  - projectSlug: fictional-team-b
    manifest:
      apiVersion: kernelindex.dev/v1alpha1
      kind: ImplementationRevision
      metadata: {name: fictional-kernel, title: Fictional Team B}
      spec:
        projectRevision: {version: fictional-b}
        operation: {specDigest: "sha256:4412703d033255d028d862225624bf12cc83bb5096ec0a3e4df1e9ecfccd6af6"}
        callable: {language: cuda}
        support: {hardwareArchitectures: [fictional], dtypes: [bf16]}
        licensing: {}
  - projectSlug: fictional-team-c
    manifest:
      apiVersion: kernelindex.dev/v1alpha1
      kind: ImplementationRevision
      metadata: {name: fictional-kernel, title: Fictional Team C}
      spec:
        projectRevision: {version: fictional-c}
        operation: {specDigest: "sha256:4412703d033255d028d862225624bf12cc83bb5096ec0a3e4df1e9ecfccd6af6"}
        callable: {language: cuda}
        support: {hardwareArchitectures: [fictional], dtypes: [bf16]}
        licensing: {}
  - projectSlug: fictional-team-d
    manifest:
      apiVersion: kernelindex.dev/v1alpha1
      kind: ImplementationRevision
      metadata: {name: fictional-kernel, title: Fictional Team D}
      spec:
        projectRevision: {version: fictional-d}
        operation: {specDigest: "sha256:4412703d033255d028d862225624bf12cc83bb5096ec0a3e4df1e9ecfccd6af6"}
        callable: {language: cuda}
        support: {hardwareArchitectures: [fictional], dtypes: [bf16]}
        licensing: {}
  - projectSlug: fictional-team-b
    manifest:
      apiVersion: kernelindex.dev/v1alpha1
      kind: ImplementationRevision
      metadata: {name: fictional-kernel, title: Fictional Team B}
      spec:
        projectRevision: {version: fictional-b}
        operation: {specDigest: "sha256:f7dce434702fc8bf1a1a2058d9870ac996bf9b105c9d50ac5ecb904dbf537979"}
        callable: {language: cuda}
        support: {hardwareArchitectures: [fictional], dtypes: [bf16]}
        licensing: {}
  - projectSlug: fictional-team-a
    manifest:
      apiVersion: kernelindex.dev/v1alpha1
      kind: ImplementationRevision
      metadata: {name: fictional-kernel, title: Fictional Team A}
      spec:
        projectRevision: {version: fictional-a}
        operation: {specDigest: "sha256:f7dce434702fc8bf1a1a2058d9870ac996bf9b105c9d50ac5ecb904dbf537979"}
        callable: {language: cuda}
        support: {hardwareArchitectures: [fictional], dtypes: [bf16]}
        licensing: {}
  - projectSlug: fictional-team-d
    manifest:
      apiVersion: kernelindex.dev/v1alpha1
      kind: ImplementationRevision
      metadata: {name: fictional-kernel, title: Fictional Team D}
      spec:
        projectRevision: {version: fictional-d}
        operation: {specDigest: "sha256:f7dce434702fc8bf1a1a2058d9870ac996bf9b105c9d50ac5ecb904dbf537979"}
        callable: {language: cuda}
        support: {hardwareArchitectures: [fictional], dtypes: [bf16]}
        licensing: {}
runs:
  - run:
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkRun
      metadata: {name: fictional-run}
      spec:
        implementationDigest: "sha256:29858c82001f2b3de0998ffc0c28f1587637b7864100698ae92e24be3728748b"
        workloadDigest: "sha256:7f43bfdfead1282adb81a339d1ed4c5a809943d4fb91e3fc33d799a875f6e7dc"
        protocolDigest: "sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5"
        environmentDigest: "sha256:6566e499b394142d4c91653ed57ebda018769e7082b27b9dc27006cf9ff53390"
        status: passed
        timing: {primaryStatistic: mean, latencyNs: {mean: 61400}}
        sourceNative: {source: fictional-sample, metrics: {sol_score: 0.842}}
        observedAt: "2026-07-02T12:00:00Z"
    protocol: &stack-v2
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkProtocol
      metadata: {name: fictional-harness}
      spec:
        harness: {name: Fictional harness, version: v2}
        measurement: {timer: none_invented, primaryStatistic: mean}
    environment: &gpu
      apiVersion: kernelindex.dev/v1alpha1
      kind: ExecutionEnvironment
      metadata: {name: fictional-gpu}
      spec:
        hardware: {vendor: fictional, product: Fictional GPU, architecture: fictional}
        software: {}
  - run:
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkRun
      metadata: {name: fictional-run}
      spec:
        implementationDigest: "sha256:60482db23ddd708da1580af0af45801cb0a9c824d939918a17d1c33cb5e9d118"
        workloadDigest: "sha256:7f43bfdfead1282adb81a339d1ed4c5a809943d4fb91e3fc33d799a875f6e7dc"
        protocolDigest: "sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5"
        environmentDigest: "sha256:6566e499b394142d4c91653ed57ebda018769e7082b27b9dc27006cf9ff53390"
        status: passed
        timing: {primaryStatistic: mean, latencyNs: {mean: 64900}}
        sourceNative: {source: fictional-sample, metrics: {sol_score: 0.871}}
        observedAt: "2026-07-19T12:00:00Z"
    protocol: *stack-v2
    environment: *gpu
  - run:
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkRun
      metadata: {name: fictional-run}
      spec:
        implementationDigest: "sha256:683ccf65c930300532bd5e198a26f7515b35bad254ce6d01bca0f86ecd420f02"
        workloadDigest: "sha256:7f43bfdfead1282adb81a339d1ed4c5a809943d4fb91e3fc33d799a875f6e7dc"
        protocolDigest: "sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5"
        environmentDigest: "sha256:6566e499b394142d4c91653ed57ebda018769e7082b27b9dc27006cf9ff53390"
        status: passed
        timing: {primaryStatistic: mean, latencyNs: {mean: 83200}}
        sourceNative: {source: fictional-sample, metrics: {sol_score: 0.735}}
        observedAt: "2026-06-11T12:00:00Z"
    protocol: *stack-v2
    environment: *gpu
  - run:
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkRun
      metadata: {name: fictional-run}
      spec:
        implementationDigest: "sha256:c5868b98786acf44858858513f14c92c7beab4c96b6d6a19bc5540372663ae43"
        workloadDigest: "sha256:7f43bfdfead1282adb81a339d1ed4c5a809943d4fb91e3fc33d799a875f6e7dc"
        protocolDigest: "sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5"
        environmentDigest: "sha256:6566e499b394142d4c91653ed57ebda018769e7082b27b9dc27006cf9ff53390"
        status: passed
        timing: {primaryStatistic: mean, latencyNs: {mean: 131000}}
        sourceNative: {source: fictional-sample, metrics: {sol_score: 0.468}}
        observedAt: "2026-06-03T12:00:00Z"
    protocol: *stack-v2
    environment: *gpu
  - run:
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkRun
      metadata: {name: fictional-run}
      spec:
        implementationDigest: "sha256:683ccf65c930300532bd5e198a26f7515b35bad254ce6d01bca0f86ecd420f02"
        workloadDigest: "sha256:7f43bfdfead1282adb81a339d1ed4c5a809943d4fb91e3fc33d799a875f6e7dc"
        protocolDigest: "sha256:cc7b3cd3e4e9aa05c41a63554651306a3649771bf29f2829f8c8162e532f3bcf"
        environmentDigest: "sha256:6566e499b394142d4c91653ed57ebda018769e7082b27b9dc27006cf9ff53390"
        status: passed
        timing: {primaryStatistic: mean, latencyNs: {mean: 95500}}
        sourceNative: {source: fictional-sample, metrics: {sol_score: 0.644}}
        observedAt: "2026-03-22T12:00:00Z"
    protocol: &stack-v1
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkProtocol
      metadata: {name: fictional-harness}
      spec:
        harness: {name: Fictional harness, version: v1}
        measurement: {timer: none_invented, primaryStatistic: mean}
    environment: *gpu
  - run:
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkRun
      metadata: {name: fictional-run}
      spec:
        implementationDigest: "sha256:fac01d2a7f90ee8a5465c481ac13743662d16e80186a56b92a4b4ec3fdbe874b"
        workloadDigest: "sha256:bbec4654155f527192a82183c09d0e7e6631891fa0c520d94d47296b851decf0"
        protocolDigest: "sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5"
        environmentDigest: "sha256:6566e499b394142d4c91653ed57ebda018769e7082b27b9dc27006cf9ff53390"
        status: passed
        timing: {primaryStatistic: mean, latencyNs: {mean: 8120}}
        sourceNative: {source: fictional-sample}
        observedAt: "2026-08-01T12:00:00Z"
    protocol: *stack-v2
    environment: *gpu
  - run:
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkRun
      metadata: {name: fictional-run}
      spec:
        implementationDigest: "sha256:715f604d79df5bfa114ad6db53df5c3194fb9d0d94604cfed6f60f2c072a2391"
        workloadDigest: "sha256:bbec4654155f527192a82183c09d0e7e6631891fa0c520d94d47296b851decf0"
        protocolDigest: "sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5"
        environmentDigest: "sha256:6566e499b394142d4c91653ed57ebda018769e7082b27b9dc27006cf9ff53390"
        status: passed
        timing: {primaryStatistic: mean, latencyNs: {mean: 9470}}
        sourceNative: {source: fictional-sample}
        observedAt: "2026-07-08T12:00:00Z"
    protocol: *stack-v2
    environment: *gpu
  - run:
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkRun
      metadata: {name: fictional-run}
      spec:
        implementationDigest: "sha256:2f01329314ea644eeecdf73f6fb0d390a8c973b6be1e06007df314804db61bc7"
        workloadDigest: "sha256:bbec4654155f527192a82183c09d0e7e6631891fa0c520d94d47296b851decf0"
        protocolDigest: "sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5"
        environmentDigest: "sha256:6566e499b394142d4c91653ed57ebda018769e7082b27b9dc27006cf9ff53390"
        status: incorrect_numerical
        sourceNative: {source: fictional-sample}
        observedAt: "2026-07-30T12:00:00Z"
    protocol: *stack-v2
    environment: *gpu
