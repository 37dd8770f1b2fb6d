"""ToolZen's rules: the host runs the tool loop, and a daily pool pays for it."""
