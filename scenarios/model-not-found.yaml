description: Every request fails with MODEL_NOT_FOUND.
turns:
  - error: {code: MODEL_NOT_FOUND}
