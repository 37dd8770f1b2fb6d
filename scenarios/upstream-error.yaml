description: Every request fails with UPSTREAM_ERROR.
turns:
  - error: {code: UPSTREAM_ERROR}
