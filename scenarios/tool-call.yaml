description: A valid call to the first tool offered, then an answer.
turns:
  - tool_calls: [{name: $offered, arguments: $valid}]
  - content: Here is what the tool found.
