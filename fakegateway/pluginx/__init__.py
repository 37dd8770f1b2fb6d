"""PluginX's rules: scripts run their own loops, and the gateway bills them in points."""
