language: TypeScript
severity: error
metadata: { category: correctness }
message: A float cannot hold every amount, so the total can end in a fraction of a cent.
note: Stay in whole cents, and take a percentage with `share(amount, basisPoints)`.
rule:
  any:
    - pattern: parseFloat($$$)
    - pattern: $AMOUNT.toFixed($$$)
  not:
    inside: { pattern: parseFloat($$$), stopBy: end }
