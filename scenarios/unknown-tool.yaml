description: A call to a tool that does not exist, then an answer.
turns:
  - tool_calls: [{name: no_such_tool}]
  - expect: {tool_result: 工具不存在}
    content: That tool does not exist.
