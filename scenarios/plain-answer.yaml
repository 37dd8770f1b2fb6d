description: A plain answer to any question.
turns:
  - content: Hello from the fake gateway.
