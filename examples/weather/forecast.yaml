description: One good call, then the answer.
turns:
  - tool_calls: [{name: get_weather, arguments: {city: Oslo, unit: celsius}}]
  - chunks: [It is, ' 4 °C', ' in Oslo.']
