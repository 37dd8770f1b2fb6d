description: An array where the arguments object belongs, then an answer.
turns:
  - tool_calls: [{name: $offered, arguments: [1, 2]}]
  - content: That call's arguments were an array.
