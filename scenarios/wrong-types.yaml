description: A call whose every argument has the wrong type, then an answer.
turns:
  - tool_calls: [{name: $offered, arguments: $wrong-types}]
  - content: That call's arguments had the wrong types.
