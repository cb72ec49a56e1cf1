# A plane that rises 30 m in every 100 m. The car starts facing uphill.
version: 1
grade: 0.3
