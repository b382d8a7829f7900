# The tutorial's leaderboard. Its authors and times are invented. It names a real GPU only so that there are peaks.
projects:
- apiVersion: kernelindex.dev/v1alpha1
  kind: SoftwareProject
  metadata: {name: fictional-team-a}
  spec: {name: Fictional Team A}
- apiVersion: kernelindex.dev/v1alpha1
  kind: SoftwareProject
  metadata: {name: fictional-team-b}
  spec: {name: Fictional Team B}
- apiVersion: kernelindex.dev/v1alpha1
  kind: SoftwareProject
  metadata: {name: fictional-team-c}
  spec: {name: Fictional Team C}
- apiVersion: kernelindex.dev/v1alpha1
  kind: SoftwareProject
  metadata: {name: fictional-team-d}
  spec: {name: Fictional Team D}
operations:
- apiVersion: kernelindex.dev/v1alpha1
  kind: OperationSpec
  metadata: {name: fictional-rmsnorm, title: Fictional RMSNorm}
  spec:
    family: rmsnorm
    axes:
      rows: {role: variable, type: integer}
      width: {role: constant, type: integer, value: 4096}
    inputs:
    - name: x
      tensor:
        shape: [rows, width]
        dtype: bf16
    - name: weight
      tensor:
        shape: [width]
        dtype: bf16
    outputs:
    - name: y
      tensor:
        shape: [rows, width]
        dtype: bf16
    semantics: {mutation: none, determinism: deterministic}
workloads:
- apiVersion: kernelindex.dev/v1alpha1
  kind: WorkloadSuite
  metadata: {name: fictional-rmsnorm-suite}
  spec:
    operationSpecDigest: sha256:bcf43e8003e596358601a9e21c26dcd395361237863125fd1e286f9ec5bd82be
    cases:
    - externalId: r512
      axes: {rows: 512}
    - externalId: r2048
      axes: {rows: 2048}
    - externalId: r8192
      axes: {rows: 8192}
    - externalId: r32768
      axes: {rows: 32768}
    - externalId: r131072
      axes: {rows: 131072}
    correctness: {comparator: fictional}
    aggregation: {metric: latency, statistic: geomean}
implementations:
- projectSlug: fictional-team-a
  manifest:
    apiVersion: kernelindex.dev/v1alpha1
    kind: ImplementationRevision
    metadata: {name: fictional-kernel, title: Fictional Team A}
    spec:
      projectRevision: {version: fictional-a}
      operation: {specDigest: 'sha256:bcf43e8003e596358601a9e21c26dcd395361237863125fd1e286f9ec5bd82be'}
      callable: {language: cuda}
      support:
        hardwareArchitectures: [sm_100]
        dtypes: [bf16]
      licensing: {}
- projectSlug: fictional-team-b
  manifest:
    apiVersion: kernelindex.dev/v1alpha1
    kind: ImplementationRevision
    metadata: {name: fictional-kernel, title: Fictional Team B}
    spec:
      projectRevision: {version: fictional-b}
      operation: {specDigest: 'sha256:bcf43e8003e596358601a9e21c26dcd395361237863125fd1e286f9ec5bd82be'}
      callable: {language: cuda}
      support:
        hardwareArchitectures: [sm_100]
        dtypes: [bf16]
      licensing: {}
- projectSlug: fictional-team-c
  manifest:
    apiVersion: kernelindex.dev/v1alpha1
    kind: ImplementationRevision
    metadata: {name: fictional-kernel, title: Fictional Team C}
    spec:
      projectRevision: {version: fictional-c}
      operation: {specDigest: 'sha256:bcf43e8003e596358601a9e21c26dcd395361237863125fd1e286f9ec5bd82be'}
      callable: {language: cuda}
      support:
        hardwareArchitectures: [sm_100]
        dtypes: [bf16]
      licensing: {}
- projectSlug: fictional-team-d
  manifest:
    apiVersion: kernelindex.dev/v1alpha1
    kind: ImplementationRevision
    metadata: {name: fictional-kernel, title: Fictional Team D}
    spec:
      projectRevision: {version: fictional-d}
      operation: {specDigest: 'sha256:bcf43e8003e596358601a9e21c26dcd395361237863125fd1e286f9ec5bd82be'}
      callable: {language: cuda}
      support:
        hardwareArchitectures: [sm_100]
        dtypes: [bf16]
      licensing: {}
runs:
- run:
    apiVersion: kernelindex.dev/v1alpha1
    kind: BenchmarkRun
    metadata: {name: fictional-run}
    spec:
      implementationDigest: sha256:ed7242d4e94d66539179ea94eea2b3c937fef5b1ac0dabf43d6ff6a153645c57
      workloadDigest: sha256:1ee1f5864b8fbb3159e00425860182b95b62769f187c598bcc11fd6b954fb6e1
      protocolDigest: sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5
      environmentDigest: sha256:ad459e643ef802f7008f1fa8915785c905d05abbfdb5eb0328be214f8d9f3a8b
      status: passed
      timing:
        primaryStatistic: mean
        latencyNs: {mean: 26900}
      sourceNative: {source: fictional-sample}
      observedAt: '2026-07-14T12:00:00Z'
  protocol: &id001
    apiVersion: kernelindex.dev/v1alpha1
    kind: BenchmarkProtocol
    metadata: {name: fictional-harness}
    spec:
      harness: {name: Fictional harness, version: v2}
      measurement: {timer: none_invented, primaryStatistic: mean}
  environment: &id002
    apiVersion: kernelindex.dev/v1alpha1
    kind: ExecutionEnvironment
    metadata: {name: fictional-b200}
    spec:
      hardware: {vendor: nvidia, product: NVIDIA B200, architecture: sm_100}
      software: {}
- run:
    apiVersion: kernelindex.dev/v1alpha1
    kind: BenchmarkRun
    metadata: {name: fictional-run}
    spec:
      implementationDigest: sha256:0b3b61c576da3ee236d0eabce092bec14b39ac2b42648003f26f7bb8455736c7
      workloadDigest: sha256:1ee1f5864b8fbb3159e00425860182b95b62769f187c598bcc11fd6b954fb6e1
      protocolDigest: sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5
      environmentDigest: sha256:ad459e643ef802f7008f1fa8915785c905d05abbfdb5eb0328be214f8d9f3a8b
      status: passed
      timing:
        primaryStatistic: mean
        latencyNs: {mean: 29800}
      sourceNative: {source: fictional-sample}
      observedAt: '2026-06-20T12:00:00Z'
  protocol: *id001
  environment: *id002
- run:
    apiVersion: kernelindex.dev/v1alpha1
    kind: BenchmarkRun
    metadata: {name: fictional-run}
    spec:
      implementationDigest: sha256:630155bc93f900adcc192e44c4e835a4b4978a871cfcaba2225d9be707cacd1e
      workloadDigest: sha256:1ee1f5864b8fbb3159e00425860182b95b62769f187c598bcc11fd6b954fb6e1
      protocolDigest: sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5
      environmentDigest: sha256:ad459e643ef802f7008f1fa8915785c905d05abbfdb5eb0328be214f8d9f3a8b
      status: passed
      timing:
        primaryStatistic: mean
        latencyNs: {mean: 35400}
      sourceNative: {source: fictional-sample}
      observedAt: '2026-05-09T12:00:00Z'
  protocol: *id001
  environment: *id002
- run:
    apiVersion: kernelindex.dev/v1alpha1
    kind: BenchmarkRun
    metadata: {name: fictional-run}
    spec:
      implementationDigest: sha256:1c76a7c11c1c7db00c55897a01c2998dcd3e5a84d69355ade6b015190c051414
      workloadDigest: sha256:1ee1f5864b8fbb3159e00425860182b95b62769f187c598bcc11fd6b954fb6e1
      protocolDigest: sha256:12fc120b47d32e8b023d912d863cf52aa0fd2d9471593e195390eabb9f8daca5
      environmentDigest: sha256:ad459e643ef802f7008f1fa8915785c905d05abbfdb5eb0328be214f8d9f3a8b
      status: passed
      timing:
        primaryStatistic: mean
        latencyNs: {mean: 61200}
      sourceNative: {source: fictional-sample}
      observedAt: '2026-04-02T12:00:00Z'
  protocol: *id001
  environment: *id002
