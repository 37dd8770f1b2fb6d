description: ToolZen with the day's quota spent.
toolzen: {used: 50}
