language: TypeScript
severity: warning
metadata: { category: maintainability }
message: console.log goes round the logger, so nothing drops personal data from the line or gives it fields to search by.
note: Call `logger.info(message, fields)`.
rule:
  pattern: console.log($$$)
