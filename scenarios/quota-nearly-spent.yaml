description: ToolZen with one unit of the day's quota left.
toolzen: {used: 49}
