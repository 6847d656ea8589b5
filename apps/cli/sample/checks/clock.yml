language: TypeScript
severity: warning
metadata: { category: maintainability }
message: A test cannot set this time, so what depends on it passes or fails by the hour.
note: Call `clock.now()`.
ignores: [src/platform/clock.ts]
rule:
  any:
    - pattern: new Date()
    - pattern: Date.now()
