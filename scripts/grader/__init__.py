"""The parts of grade.py. docs/architecture.md says what each does."""
