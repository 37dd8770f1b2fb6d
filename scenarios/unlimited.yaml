description: An unlimited ToolZen account, which reports 0 remaining.
toolzen: {unlimited: true}
