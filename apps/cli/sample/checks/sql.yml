language: TypeScript
severity: error
metadata: { category: security }
message: A value that is written into the SQL can change the statement, and read any table.
note: Pass values as parameters, and choose column names from a fixed list.
rule:
  kind: call_expression
  all:
    - has: { field: function, regex: ^query$ }
    - has:
        field: arguments
        has: { kind: template_string, has: { kind: template_substitution } }
