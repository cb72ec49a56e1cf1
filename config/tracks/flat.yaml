# A level plane without end.
version: 1
grade: 0
