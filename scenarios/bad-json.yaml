description: Arguments that are not JSON, then an answer.
turns:
  - tool_calls: [{name: $offered, raw_arguments: '{"city": "Os'}]
  - content: That call was not valid JSON.
