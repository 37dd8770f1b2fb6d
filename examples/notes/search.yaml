description: One search of the notes, then an answer. Each round costs 2 points.
turns:
  - tool_calls: [{name: search_notes, arguments: {keyword: debounce}}]
    cost_points: 2
  - expect: {tool_result: Wait until the typing stops}
    content: You wrote that it waits for the typing to stop.
    cost_points: 2
