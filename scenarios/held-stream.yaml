description: A stream that pauses after two chunks, until release().
turns:
  - chunks: [Once, ' upon', ' a', ' time.']
    hold_after: 2
