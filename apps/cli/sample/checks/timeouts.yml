language: TypeScript
severity: error
metadata: { category: correctness }
message: A bare fetch has no deadline of ours, so one slow service holds requests open.
note: Call `post` from src/platform/http-client.ts.
ignores: [src/platform/http-client.ts]
rule:
  pattern: fetch($$$)
