description: A number where the arguments object belongs, then an answer.
turns:
  - tool_calls: [{name: $offered, arguments: 42}]
  - content: That call's arguments were a number.
