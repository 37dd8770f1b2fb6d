description: A ToolZen client that lacks even hasCapability.
toolzen: {api_level: 0}
