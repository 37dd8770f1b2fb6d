description: The first request fails with status 429, and a retry is answered.
turns:
  - error: {status: 429, code: rate_limit_exceeded, times: 1}
    content: Thank you for waiting.
