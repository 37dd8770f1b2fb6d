description: The model gets its call wrong three ways before it gets it right.
turns:
  - tool_calls: [{name: get_weather, raw_arguments: '{"city": "Os'}]
  - tool_calls: [{name: get_weather, arguments: [1, 2]}]
  - tool_calls: [{name: get_wether, arguments: {city: Oslo}}]
  - tool_calls: [{name: get_weather, arguments: {city: Oslo}}]
  - expect: {tool_result: '"temperature":4'}
    content: It is 4 °C in Oslo.
