"""The scenario file format: its schema, loading, and error messages."""
