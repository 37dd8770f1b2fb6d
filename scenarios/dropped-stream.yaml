description: A stream whose connection drops after two chunks, with no message.
turns:
  - chunks: [Once, ' upon', ' a', ' time.']
    disconnect_after: 2
