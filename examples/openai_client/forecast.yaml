description: Look up the weather, then answer from the tool's result.
turns:
  - tool_calls: [{name: get_weather, arguments: {city: Oslo}}]
  - expect: {tool_result: 4 °C}
    content: It is 4 °C in Oslo.
