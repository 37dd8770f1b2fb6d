description: Two calls in one round, then an answer.
turns:
  - tool_calls:
      - {name: $offered, arguments: $valid}
      - {name: $offered, arguments: $valid}
  - content: Here is what both calls found.
