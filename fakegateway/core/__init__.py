"""Time, the transcript, errors and JSON. Knows nothing of scenarios or platforms."""
