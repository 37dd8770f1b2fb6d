description: A ToolZen client from before AI, at API level 7.
toolzen: {api_level: 7}
