description: A stream that fails with an error after two chunks.
turns:
  - chunks: [Once, ' upon', ' a', ' time.']
    error: {code: UPSTREAM_ERROR, after_chunks: 2}
