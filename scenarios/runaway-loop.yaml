description: A model that never stops calling the tool.
turns:
  - content: 'Checking again. '
    tool_calls: [{name: $offered, arguments: $valid}]
    repeat: forever
