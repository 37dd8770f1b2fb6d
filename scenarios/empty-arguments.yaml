description: A call with empty argument text, then an answer.
turns:
  - tool_calls: [{name: $offered, raw_arguments: ''}]
  - content: That call had no arguments.
