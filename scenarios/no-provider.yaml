description: Every request fails with NO_AVAILABLE_PROVIDER.
turns:
  - error: {code: NO_AVAILABLE_PROVIDER}
